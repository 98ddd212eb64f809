# The two helpers that the probe starts. They stand beside the main program and link no Qt.
add_executable(benchlens-launch launch_linux.cpp)
# Shared C++ libraries would add to the peak memory of every command.
target_link_options(benchlens-launch PRIVATE -static-libstdc++ -static-libgcc)
benchlens_warnings(benchlens-launch)

add_executable(benchlens-suite suite.cpp)
target_link_libraries(benchlens-suite PRIVATE benchmark::benchmark Eigen3::Eigen OpenMP::OpenMP_CXX)
benchlens_warnings(benchlens-suite)
