# Linked statically, the C library's iconv would still load its encodings from the system.
channels:
  - conda-forge
dependencies:
  - libiconv=1.18
