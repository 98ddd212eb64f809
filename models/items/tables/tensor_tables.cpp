#include "items/tables/tensor_tables.h"

#include "analysis/tensors/tensor_numbers.h"
#include "base/text.h"
#include "items/tables/fields_table.h"
#include "items/tensor_text.h"

namespace benchlens {
namespace {

using IndexOfRow = std::function<qint64(int)>;

void addIndexColumn(Table& table, const Shape& shape, const IndexOfRow& indexOf)
{
    table.columns.push_back({.title = Tr::tr("Element"),
                             .text = [=](int row) { return shapeText(positionOf(indexOf(row), shape)); },
                             .number = [=](int row) { return static_cast<double>(indexOf(row)); },
                             .isProse = true});
    table.data.push_back({"index", indexOf});
    table.data.push_back({"position", table.columns.back().text});
}

void addValueColumn(Table& table, const QString& title, const TensorPtr& tensor, const IndexOfRow& indexOf,
                    Secrets secrets)
{
    Column column{title, [=](int row) { return elementPreview(*tensor, indexOf(row), secrets); }};
    if (tensor->type.isNumeric())
        column.number = [=](int row) { return TensorNumbers{tensor}.at(indexOf(row)); };
    table.columns.push_back(column);
    table.data.push_back({title.toLower(), [=](int row) { return elementJson(*tensor, indexOf(row), secrets); }});
}

} // namespace

Table elementsTable(const TensorPtr& tensor, const std::optional<Slice>& slice, int limit, Secrets secrets)
{
    const IndexOfRow indexOf = [slice](qint64 row) {
        return slice ? slice->indexAt(row / slice->columnCount(), row % slice->columnCount()) : row;
    };
    const qint64 count = slice ? slice->rowCount() * slice->columnCount() : tensor->count;
    Table table{.rowCount = static_cast<int>(std::min<qint64>(limit, count))};
    addIndexColumn(table, tensor->shape, indexOf);
    addValueColumn(table, "Value", tensor, indexOf, secrets);
    return table;
}

Table worstElementsTable(const TensorDiff& diff, Secrets secrets)
{
    const ItemAccess of(diff.worst);
    Table table{.rowCount = of.count()};
    addIndexColumn(table, diff.a->shape, of(&ElementError::index));
    table.columns.back().tone = of([](const ElementError& each) { return each.isOutside ? Tone::Bad : Tone::Plain; });
    addValueColumn(table, "A", diff.a, of(&ElementError::index), secrets);
    addValueColumn(table, "B", diff.b, of(&ElementError::index), secrets);
    const auto addError = [&](const QString& title, const QString& key, double ElementError::* member) {
        const auto error = of(member);
        table.columns.push_back({title, [=](int row) { return errorText(error(row)); }, error});
        table.data.push_back({key, [=](int row) { return nullIfNaN(error(row)); }});
    };
    addError(Tr::tr("Error"), "abs_error", &ElementError::absolute);
    addError(Tr::tr("Relative"), "rel_error", &ElementError::relative);
    addError(Tr::tr("ULP"), "ulp_error", &ElementError::ulps);
    table.columns.back().help =
        Tr::tr("Units in the last place: how many representable numbers apart the two values are.");
    table.columns.push_back({Tr::tr("Tolerance"), of([](const ElementError& each) {
                                 return each.isOutside ? Tr::tr("outside") : Tr::tr("within");
                             })});
    table.data.push_back({"outside", of(&ElementError::isOutside)});
    return table;
}

Table opaqueTensorTable(const TensorPtr& tensor, int limit, Secrets secrets)
{
    if (tensor->bytes.empty()) {
        Field objects = tensor->objects;
        if (secrets == Secrets::Masked)
            maskSecrets(objects);
        return fieldsTree(std::move(objects));
    }
    constexpr qint64 lineLength = 16;
    const auto hexOf = [tensor](int row) {
        return QString(QByteArrayView(tensor->bytes.substr(row * lineLength, lineLength)).toByteArray().toHex(' '));
    };
    return {.rowCount =
                static_cast<int>((std::min<qint64>(limit, std::ssize(tensor->bytes)) + lineLength - 1) / lineLength),
            .columns = {{Tr::tr("Byte"), [](int row) { return asText(row * lineLength); }}, {Tr::tr("Hex"), hexOf}}};
}

} // namespace benchlens
