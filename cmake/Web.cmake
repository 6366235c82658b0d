# How everything is compiled to WebAssembly. HAYAGO_WEB_HEADERS holds {fmt} and nlohmann/json.
add_compile_options(-msimd128 -fwasm-exceptions -Wno-deprecated-literal-operator)
add_link_options(-fwasm-exceptions)

foreach(package fmt::fmt-header-only nlohmann_json::nlohmann_json)
    add_library(${package} INTERFACE IMPORTED)
    target_compile_options(${package} INTERFACE -idirafter${HAYAGO_WEB_HEADERS})
endforeach()
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY FMT_CONSTEVAL=)
