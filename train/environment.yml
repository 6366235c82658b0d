# What scripts/train runs in. The solver picks PyTorch's CUDA build where there is a GPU.
channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - pytorch=2.13.0
  - numpy=2.5.4
  - matplotlib-base=3.11.2
  - mypy=1.20.0
  - pytest=9.1.1
  - ruff=0.16.9
