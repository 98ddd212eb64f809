#include "fuzz/targets.h"

#include <cstdio>

/// Without a known FUZZ_TARGET, it only lists the targets.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) // NOLINT(readability-identifier-naming)
{
    const QStringList targets = benchlens::test::fuzzTargets();
    if (targets.contains(qEnvironmentVariable("FUZZ_TARGET")))
        return 0;
    std::puts(qPrintable(targets.join(u' ')));
    std::exit(qEnvironmentVariableIsEmpty("FUZZ_TARGET") ? 0 : 2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) // NOLINT(readability-identifier-naming)
{
    static const QString target = qEnvironmentVariable("FUZZ_TARGET");
    benchlens::test::fuzz(target, {bytes, size});
    return 0;
}
