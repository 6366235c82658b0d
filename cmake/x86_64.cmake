# A toolchain file for an engine that runs on any x86-64 Linux.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
