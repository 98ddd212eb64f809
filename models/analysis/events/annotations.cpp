#include "analysis/events/annotations.h"

#include <algorithm>

namespace benchlens {

bool Annotations::isEmpty() const
{
    return triage.isEmpty() && std::ranges::all_of(remarks, &StepRemark::isEmpty);
}

void Annotations::forget(const Unmatched& unmatched)
{
    if (const auto* key = std::get_if<QString>(&unmatched.key))
        triage.remove(*key);
    else
        remarks.remove(std::get<FindingKey>(unmatched.key));
}

} // namespace benchlens
