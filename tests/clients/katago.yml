# The reference for KataGo's networks. It brings two small ones among its test files.
channels:
  - conda-forge
dependencies:
  - katago=1.16.4=cpu*
