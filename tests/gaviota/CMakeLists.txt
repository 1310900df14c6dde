# Miguel Ballicora's Gaviota tables are an independent source of every 8x8 distance.
mntb_require_library(gaviota gtb-probe.h gaviotatb libgaviotatb-dev)
find_path(MNTB_GAVIOTA_TABLES krk.gtb.cp4 PATHS /usr/share/gaviotatb/gtb4)
if(NOT MNTB_GAVIOTA_TABLES)
  message(FATAL_ERROR "The tests need Gaviota's tables (on Debian: apt-get install gaviotatb)")
endif()

add_library(gaviota_adapter STATIC adapter.c)
target_include_directories(gaviota_adapter PUBLIC ..)
target_compile_definitions(gaviota_adapter PRIVATE GAVIOTA_TABLES="${MNTB_GAVIOTA_TABLES}")
target_link_libraries(gaviota_adapter PUBLIC mntb_chess PRIVATE mntb_deps::gaviota)

mntb_add_unit_tests(gaviota SOURCES test_gaviota.c USES gaviota_adapter mntb_probe mntb_generate)
