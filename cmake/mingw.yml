# What Windows lacks, and Debian does not build for MinGW.
channels:
  - conda-forge
dependencies:
  - m2w64-libiconv=1.14
