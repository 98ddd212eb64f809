#pragma once

#include "results/run.h"

#include <QMap>

#include <array>

namespace benchlens {

/// What makes timings comparable. A part that was not recorded is empty.
struct MachineClass {
    enum Part : std::uint8_t { Cpu, Cores, Gpus, Architecture, Caches, PartCount };

    std::array<QString, PartCount> parts;

    bool isUnknown() const;
    /// The recorded parts, under the keys that workspaces store.
    QMap<QString, QString> facts() const;
    /// Says nothing that `fuller` does not say too.
    bool isPartOf(const MachineClass& fuller) const;
    /// One of the two is a part of the other.
    bool mayBeSameAs(const MachineClass& other) const { return isPartOf(other) || other.isPartOf(*this); }

    friend bool operator==(const MachineClass&, const MachineClass&) = default;
};

MachineClass machineClassOf(const Run& run);

/// Whether both record their machines, and those are of different classes.
bool areOnDifferentMachines(const Run& first, const Run& second);

struct MachineGroups {
    std::vector<MachineClass> classes;
    QStringList labels;          ///< each says enough to tell its class from the others
    std::vector<int> classOfRun; ///< in the order of the runs
};

/// A run that recorded less than others joins their class, if there is only one that it fits.
MachineGroups groupByMachine(const Runs& runs);

/// What shows that the run measured unoptimised code; empty if nothing does.
QString debugSignOf(const Run& run);

} // namespace benchlens
