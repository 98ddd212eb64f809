#pragma once

#include "analysis/events/event.h"

namespace benchlens {

/// The series of each suite, benchmark and metric: one for each machine class and variant that measured it.
class Siblings
{
public:
    explicit Siblings(const History& history);

    /// With `series` itself.
    const std::vector<const Series*>& of(const Series& series) const;

private:
    using Key = std::pair<std::pair<Name, Name>, std::pair<Name, Name>>;

    Key keyOf(const Series& series) const;

    const History& m_history;
    QHash<Key, std::vector<const Series*>> m_series;
};

/// Sets the witnesses and the cause of each event of steps.
void findCauses(std::span<Event> events, const History& history);

} // namespace benchlens
