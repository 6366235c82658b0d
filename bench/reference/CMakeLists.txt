hayago_layer()
