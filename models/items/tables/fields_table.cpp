#include "items/tables/fields_table.h"

#include "base/text.h"

namespace benchlens {
namespace {

struct Flattened {
    Field root;
    std::vector<const Field*> fields;
    std::vector<int> parents;

    void addChildren(const Field& field, int row)
    {
        for (const Field& child : field.children) {
            fields.push_back(&child);
            parents.push_back(row);
            addChildren(child, static_cast<int>(fields.size()) - 1);
        }
    }

    QString label(int row) const
    {
        const Field& parent = parents[row] < 0 ? root : *fields[parents[row]];
        return parent.kind == Field::Kind::List ? u'[' + asText(fields[row] - parent.children.data()) + u']'
                                                : fields[row]->name;
    }

    QString path(int row) const
    {
        if (parents[row] < 0)
            return label(row);
        return path(parents[row]) + (fields[parents[row]]->kind == Field::Kind::List ? "" : ".") + label(row);
    }
};

/// A closed branch still says what it holds.
QString valueText(const Field& field)
{
    if (field.isScalar() || !field.value.isEmpty()) // a list that was cut short has its true length there
        return field.value;
    return field.kind == Field::Kind::List ? counted(std::ssize(field.children), Tr::tr("item"), Tr::tr("items"))
                                           : field["name"].value;
}

} // namespace

Table fieldsTree(Field root)
{
    const auto all = std::make_shared<Flattened>(Flattened{std::move(root)});
    all->addChildren(all->root, -1);
    Table table{.rowCount = static_cast<int>(all->fields.size()), .parents = all->parents, .searchesAllColumns = true};
    table.columns = {
        {Tr::tr("Field"), [all](int row) { return all->label(row); }},
        {Tr::tr("Value"),
         [all](int row) { return valueText(*all->fields[row]); },
         {},
         [all](int row) { return all->fields[row]->isScalar() ? Tone::Plain : Tone::Muted; }},
    };
    table.name = [all](int row) { return all->path(row); };
    table.isGroup = [all](int row) { return !all->fields[row]->isScalar(); };
    table.spansColumns = [all](int row) { return valueText(*all->fields[row]).isEmpty(); };
    table.startsOpen = [all](int row) { return all->parents[row] < 0 && all->fields[row]->kind == Field::Kind::Group; };
    return table;
}

} // namespace benchlens
