#pragma once

#include "formats/reader.h"

namespace benchlens {

/// The readers of this folder, each in a file of its own, in the order in which they are asked.
std::vector<const Reader*> harnessReaders();

const Reader& asvReader();
const Reader& bencherReader();
const Reader& benchmarkActionReader();
const Reader& benchmarkDotNetReader();
const Reader& cargoCriterionReader();
const Reader& catch2Reader();
const Reader& criterionReader();
const Reader& customJsonReader();
const Reader& goReader();
const Reader& hyperfineReader();
const Reader& jmhReader();
const Reader& libtestReader();
const Reader& llamaBenchReader();
const Reader& nvbenchReader();
const Reader& pyperfReader();
const Reader& pytestReader();
const Reader& pytorchReader();
const Reader& vllmReader();

} // namespace benchlens
