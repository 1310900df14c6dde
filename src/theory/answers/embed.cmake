# Writes to OUTPUT the C source of the bytes of INPUT, as promise.h declares them.
cmake_minimum_required(VERSION 3.20)
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include \"theory/answers/promise.h\"
const unsigned char kept_certificate[] = {${bytes}};
const size_t kept_certificate_size = sizeof kept_certificate;\n")
