#include "base/field_tree.h"

#include "base/secrets.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

const Field& Field::operator[](const char* childName) const
{
    static const Field none;
    const auto found = std::ranges::find_if(
        children, [name = QLatin1StringView(childName)](const Field& child) { return child.name == name; });
    return found == children.end() ? none : *found;
}

double Field::number() const
{
    if (value == "Infinity" || value == "-Infinity")
        return std::numeric_limits<double>::infinity() * (value.startsWith(u'-') ? -1 : 1);
    bool isNumber = false;
    const double result = value.toDouble(&isNumber);
    return isNumber ? result : NAN;
}

void maskSecrets(Field& field)
{
    if (field.kind == Field::Kind::Text)
        field.value = masked(field.name, field.value);

    const auto isText = [](const Field& child) { return child.kind == Field::Kind::Text; };
    if (field.kind == Field::Kind::List && std::ranges::all_of(field.children, isText)) {
        QStringList items;
        for (const Field& child : field.children)
            items.append(masked(field.name, child.value));
        items = maskedArguments(items);
        for (qsizetype i = 0; i < items.size(); ++i)
            field.children[i].value = items[i];
        return;
    }
    // An extra's key is not the name of the field that holds its text: `key { string_value }`, `{ name, value }`.
    const QString key = field.has("value") ? field["name"].value : field.name;
    for (Field& child : field.children) {
        if (isText(child) && child.name.endsWith("value", Qt::CaseInsensitive))
            child.value = masked(key, child.value);
        maskSecrets(child);
    }
}

} // namespace benchlens
