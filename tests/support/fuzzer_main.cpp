#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) // NOLINT(readability-identifier-naming)
{
    static const QString target = qEnvironmentVariable("FUZZ_TARGET");
    if (!benchlens::test::fuzzTargets().contains(target))
        qFatal("FUZZ_TARGET is one of: %s", qPrintable(benchlens::test::fuzzTargets().join(", ")));
    benchlens::test::fuzz(target, {bytes, size});
    return 0;
}
