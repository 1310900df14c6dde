# Compiler settings, and the shape that every folder of src/ has.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_definitions(_POSIX_C_SOURCE=200809L _FILE_OFFSET_BITS=64)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(MNTB_WERROR)
  add_compile_options(-Werror)
endif()
if(MNTB_SANITIZE)
  add_compile_options(-fsanitize=${MNTB_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${MNTB_SANITIZE})
endif()

# mntb_add_module(NAME [USES target...]) makes the static library mntb_NAME from the current
# folder's sources. Its headers are included by their path under src/ or tools/.
function(mntb_add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" USES)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_library(mntb_${name} STATIC ${sources})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX REPLACE "/.*" "" root ${folder})
  target_include_directories(mntb_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                                 ${PROJECT_SOURCE_DIR}/${root})
  target_link_libraries(mntb_${name} PUBLIC ${module_USES})
endfunction()
