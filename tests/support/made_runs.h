#pragma once

#include "results/run.h"

#include <map>

/// Runs made in memory, for tests of what lies above the readers.
namespace benchlens::test {

struct Measured {
    QString benchmark;
    std::vector<double> samples;
    QString metric = "wall_time";
    Bounds bounds;
    QString error;
    QString unit;
};

struct RunFacts {
    QString suite;
    QString commit;
    std::map<QString, QString> settings;
};

/// Each has a path and a start time of its own, later than the last.
Run madeRun(const std::vector<Measured>& measured, const RunFacts& facts = {});

RunPtr sharedRun(const std::vector<Measured>& measured, const RunFacts& facts = {});

} // namespace benchlens::test
