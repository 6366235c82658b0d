find_package(nlohmann_json REQUIRED)

hayago_layer(eye_space.cpp positions.cpp query.cpp rows.cpp)
target_link_libraries(${layer} PRIVATE nlohmann_json::nlohmann_json)
