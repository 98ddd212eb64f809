#include "analysis/events/triage.h"

#include "base/text.h"

#include <array>

namespace benchlens {

const QStringList& triageStateKeys()
{
    static const QStringList keys = {"new", "investigating", "accepted", "noise", "infrastructure", "fixed"};
    return keys;
}

QString keyOf(TriageState state)
{
    return triageStateKeys().at(static_cast<qsizetype>(state));
}

QString textOf(TriageState state)
{
    constexpr std::array texts = {QT_TRANSLATE_NOOP("Tr", "new"),
                                  QT_TRANSLATE_NOOP("Tr", "investigating"),
                                  QT_TRANSLATE_NOOP("Tr", "accepted"),
                                  QT_TRANSLATE_NOOP("Tr", "noise"),
                                  QT_TRANSLATE_NOOP("Tr", "infrastructure"),
                                  QT_TRANSLATE_NOOP("Tr", "fixed")};
    return Tr::tr(texts.at(static_cast<size_t>(state)));
}

QString Triage::describe() const
{
    return joinedCaption({textOf(state), owner, note, link});
}

} // namespace benchlens
