mntb_add_module(solve USES mntb_table OpenMP::OpenMP_C)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  target_compile_definitions(mntb_solve PRIVATE HAVE_AVX2_KERNEL)
  set_source_files_properties(kernel_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2;-mpopcnt")
endif()
