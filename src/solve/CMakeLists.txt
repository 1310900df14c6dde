mntb_add_module(solve USES mntb_table OpenMP::OpenMP_C)
target_compile_options(mntb_solve PRIVATE -Wno-psabi) # for table/lanes.h, as in mntb_table

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  target_compile_definitions(mntb_solve PRIVATE HAVE_AVX2_KERNEL)
  set_source_files_properties(kernel_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2;-mpopcnt")
endif()
