hayago_layer(dispatch.cpp factory.cpp networks.cpp settings.cpp PUBLIC_HEADERS settings)
hayago_kernels(kernel.cpp)
hayago_kernels(network_kernel.cpp)
hayago_kernels(tensor_kernel.cpp FUSED)
