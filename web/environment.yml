# What compiles the engine to WebAssembly.
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - fmt=10.2
  - nlohmann_json=3.11
