# What builds and tests the Python package.
channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - pip=26.2.1
  - nanobind=2.12.0
  - scikit-build-core=1.1.1
  - auditwheel=6.6.0
  - patchelf=0.19.2
  - numpy=2.5.4
  - gymnasium=1.2.3
  - distributed=2026.8.0
  - mypy=1.20.0
  - pytest=9.1.1
  - actionlint=1.7.12
