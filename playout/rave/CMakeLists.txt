hayago_layer(expander.cpp node_pool.cpp report.cpp tree.cpp worker.cpp)
hayago_kernels(rave_kernel.cpp)
