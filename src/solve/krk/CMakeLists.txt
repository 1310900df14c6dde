mntb_add_module(solve_krk USES mntb_codec_krk_writer mntb_tasks)
target_compile_options(mntb_solve_krk PRIVATE -Wno-psabi) # as in mntb_codec_krk

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  target_compile_definitions(mntb_solve_krk PUBLIC HAVE_X86_KERNELS)
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512 ${avx2} -mavx512vl -mavx512bw -mavx512dq -mavx512vbmi2 -mavx512vpopcntdq)
  set_source_files_properties(kernel_avx2.c PROPERTIES COMPILE_OPTIONS "${avx2}")
  set_source_files_properties(kernel_avx512.c PROPERTIES COMPILE_OPTIONS "${avx512}")
endif()
