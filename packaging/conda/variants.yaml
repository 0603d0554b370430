# What conda-forge's own pinning would give a recipe there.
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
c_compiler_version: ["14"]
cxx_compiler_version: ["14"]
python: ["3.12"]
