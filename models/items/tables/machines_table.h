#pragma once

#include "analysis/machines/configuration_diff.h"
#include "base/name_pattern.h"
#include "items/table.h"

#include <QJsonArray>

namespace benchlens {

/// Sides, and how their configurations compare.
struct Machines {
    std::vector<Side> sides;
    std::vector<ConfigurationField> fields; ///< the weightiest difference first

    /// "2 differences may affect timings, 5 are incidental", and what could not be compared.
    QString summary() const;
};

using MachinesPtr = std::shared_ptr<const Machines>;

MachinesPtr machinesOf(std::vector<Side> sides);

struct MachinesView {
    bool showsAll = false; ///< also what does not differ; one side alone always shows all
    Secrets secrets = Secrets::Masked;
    NamePattern keys;
};

Table machinesList(const MachinesPtr& machines, const MachinesView& view);

/// Under headings: CPU, build, environment and so on.
Table machinesTree(const MachinesPtr& machines, const MachinesView& view);

/// Every field that `view.keys` admits, whether it differs or not.
QJsonArray machinesJson(const Machines& machines, const MachinesView& view);

/// "may affect timings", "incidental" or "unknown"; empty where all agree.
QString impactText(const ConfigurationField& field);

} // namespace benchlens
