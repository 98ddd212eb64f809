#include "formats/harnesses/harnesses.h"

namespace benchlens {

std::vector<const Reader*> harnessReaders()
{
    // The last two have no distinctive keys, so they are asked last.
    return {&pytestReader(),
            &asvReader(),
            &pyperfReader(),
            &goReader(),
            &criterionReader(),
            &cargoCriterionReader(),
            &libtestReader(),
            &jmhReader(),
            &benchmarkDotNetReader(),
            &catch2Reader(),
            &hyperfineReader(),
            &nvbenchReader(),
            &vllmReader(),
            &llamaBenchReader(),
            &pytorchReader(),
            &benchmarkActionReader(),
            &customJsonReader(),
            &bencherReader()};
}

} // namespace benchlens
