// The built-in benchmarks, which characterise a machine. Each checks its result, since a fast wrong one means nothing.

#include <Eigen/Core>
#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>
#include <vector>

namespace {

constexpr double secondsEach = 0.12;

void require(benchmark::State& state, bool isRight)
{
    if (!isRight)
        state.SkipWithError("the kernel gave a wrong result");
}

/// The STREAM triad, over arrays that outgrow the caches.
void memoryBandwidth(benchmark::State& state)
{
    constexpr Eigen::Index count = 12 << 20;
    static const Eigen::ArrayXd first = Eigen::ArrayXd::Constant(count, 1);
    static const Eigen::ArrayXd second = Eigen::ArrayXd::Constant(count, 2);
    static Eigen::ArrayXd sum = Eigen::ArrayXd::Zero(count);
    for ([[maybe_unused]] const auto iteration : state) {
        sum = first + 3 * second;
        benchmark::ClobberMemory();
    }
    require(state, (sum == 7).all());
    state.SetBytesProcessed(state.iterations() * 3 * count * static_cast<int64_t>(sizeof(double)));
}

/// An iteration is one load that hangs on the one before, in a random cycle through that many bytes.
void memoryLatency(benchmark::State& state)
{
    struct alignas(64) Line {
        size_t next = 0;
    };
    std::vector<Line> lines(state.range(0) / sizeof(Line));
    std::vector<size_t> order(lines.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(1));
    for (size_t i = 0; i < order.size(); ++i)
        lines[order[i]].next = order[(i + 1) % order.size()];
    size_t place = order.front();
    for ([[maybe_unused]] const auto iteration : state)
        place = lines[place].next;
    require(state, place == order[state.iterations() % order.size()]);
}

void countFlops(benchmark::State& state, double perIteration)
{
    state.counters["flops_per_second"] =
        benchmark::Counter(perIteration, benchmark::Counter::kIsIterationInvariantRate);
}

void matrixProduct(benchmark::State& state)
{
    const Eigen::Index size = state.range(0);
    Eigen::setNbThreads(static_cast<int>(state.range(1)));
    const Eigen::MatrixXf left = Eigen::MatrixXf::Random(size, size);
    const Eigen::MatrixXf right = Eigen::MatrixXf::Random(size, size);
    Eigen::MatrixXf product(size, size);
    for ([[maybe_unused]] const auto iteration : state) {
        product.noalias() = left * right;
        benchmark::ClobberMemory();
    }
    // Freivalds' check: a wrong product almost surely sends a random vector elsewhere.
    const Eigen::VectorXf vector = Eigen::VectorXf::Random(size);
    const Eigen::VectorXf byParts = left * (right * vector);
    require(state, byParts.isApprox(product * vector, 1e-3F));
    countFlops(state, 2.0 * static_cast<double>(size * size * size));
}

/// 3x3 without padding, as nine products of shifted pixels. A column holds one pixel's channels.
void convolution(benchmark::State& state)
{
    constexpr Eigen::Index side = 58;
    constexpr Eigen::Index channels = 64;
    constexpr Eigen::Index outputs = side * (side - 2) - 2;
    const auto shiftOf = [](Eigen::Index tap) { return tap / 3 * side + tap % 3; };
    Eigen::setNbThreads(1);
    const Eigen::MatrixXf image = Eigen::MatrixXf::Random(channels, side * side);
    const Eigen::MatrixXf filter = Eigen::MatrixXf::Random(channels, 9 * channels);
    Eigen::MatrixXf result(channels, outputs);
    for ([[maybe_unused]] const auto iteration : state) {
        result.setZero();
        for (Eigen::Index tap = 0; tap < 9; ++tap)
            result.noalias() += filter.middleCols(tap * channels, channels) * image.middleCols(shiftOf(tap), outputs);
        benchmark::ClobberMemory();
    }
    for (Eigen::Index pixel = 0; pixel < outputs; pixel += 97) {
        float expected = 0;
        for (Eigen::Index weight = 0; weight < 9 * channels; ++weight)
            expected += filter(pixel % channels, weight) * image(weight % channels, pixel + shiftOf(weight / channels));
        require(state, std::abs(result(pixel % channels, pixel) - expected) < 1e-2F);
    }
    countFlops(state, 2.0 * outputs * 9 * channels * channels);
}

auto* add(const char* name, void (*kernel)(benchmark::State&))
{
    return benchmark::RegisterBenchmark(name, kernel)->UseRealTime();
}

} // namespace

int main(int argc, char** argv)
{
    add("memory/bandwidth", memoryBandwidth);
    for (const int64_t bytes : {16 << 10, 256 << 10, 4 << 20, 128 << 20})
        add("memory/latency", memoryLatency)->ArgName("bytes")->Arg(bytes);
    for (const int64_t threads : std::set{1, std::min(2, Eigen::nbThreads()), Eigen::nbThreads()}) {
        for (const int64_t size : {64, 256, 768})
            add("matmul", matrixProduct)->ArgNames({"size", "threads"})->Args({size, threads});
    }
    add("conv2d", convolution);

    // As a flag, since a time set on a benchmark would become part of its name.
    std::string minimumTime = "--benchmark_min_time=" + std::to_string(secondsEach);
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, minimumTime.data());
    int count = argc + 1;
    benchmark::Initialize(&count, arguments.data());
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
