#include "cli/commands.h"
#include "cli/tensor_inputs.h"

#include "base/text.h"
#include "items/table_text.h"
#include "items/tables/named_tensor_tables.h"
#include "items/tables/tensor_tables.h"
#include "items/tensor_text.h"

namespace benchlens {
namespace {

int limitOf(const Invocation& call, int forPeople)
{
    return call.integer("limit", isForPeople(call.format()) ? forPeople : 1000, 0, 10'000'000);
}

void printFacts(const Details& details, const QString& title, OutputFormat format)
{
    const Table table = factsTable(details, title);
    printTable(table, format);
    for (const QString& paragraph : details.paragraphs)
        printNote(paragraph);
}

void printTensorList(const Table& table, QJsonObject json, OutputFormat format)
{
    if (format != OutputFormat::Json)
        return printTable(table, format);
    json["tensors"] = jsonRows(table, table.allRows());
    print(jsonDocument(json));
}

ExitStatus showTensor(const Invocation& call, const QStringList& paths)
{
    const OutputFormat format = call.format();
    const Inputs inputs = readTensorSets(call, paths);
    if (inputs.sides.size() != 1)
        call.refuse(Tr::tr("show takes one file"));
    if (inputs.runs.size() > 1) {
        printTensorList(tensorListTable(inputs.runs), {}, format);
        printMessage(Tr::tr("note: --tensor NAME shows one of them"));
        return inputs.status;
    }
    const TensorPtr tensor = inputs.runs.front()->tensor;
    const bool hasElements = tensor->type.hasElements();
    const std::optional<Slice> slice = sliceOf(call, tensor->shape);
    const TensorStatistics statistics = tensor->type.isNumeric() ? statisticsOf({tensor}) : TensorStatistics();
    const Table table = hasElements ? elementsTable(tensor, slice, limitOf(call, 20), call.secrets())
                                    : opaqueTensorTable(tensor, limitOf(call, 256), call.secrets());
    if (format == OutputFormat::Json) {
        QJsonObject json = tensorJson({tensor}, statistics);
        QJsonArray values;
        for (int row = 0; hasElements && row < table.rowCount; ++row)
            values.append(table.data.back().value(row));
        json["values"] = values;
        if (!hasElements && tensor->bytes.empty())
            json["fields"] = jsonRows(table, table.allRows());
        else if (!hasElements)
            json["hex"] = QString(QByteArrayView(tensor->bytes.substr(0, limitOf(call, 0))).toByteArray().toHex());
        print(jsonDocument(json));
        return inputs.status;
    }
    if (isForPeople(format))
        printFacts(tensorDetails({tensor}, statistics), inputs.runs.front()->name, format);
    printTable(table, format);
    const qint64 count = slice ? slice->rowCount() * slice->columnCount() : tensor->count;
    if (hasElements && table.rowCount < count)
        printMessage(Tr::tr("note: these are the first %1 of %2; see --limit and --slice")
                         .arg(asText(table.rowCount), counted(count, Tr::tr("element"), Tr::tr("elements"))));
    return inputs.status;
}

ExitStatus diffTensorFiles(const Invocation& call, const QStringList& paths)
{
    const OutputFormat format = call.format();
    const std::optional<Tolerance> tolerance = toleranceOf(call);
    const Inputs inputs = readTensorSets(call, paths, call.has("check"));
    if (inputs.sides.size() != 2)
        call.refuse(Tr::tr("diff takes two tensors, or two files of them"));
    const auto say = [format](const QString& text) {
        print((format == OutputFormat::Markdown ? markdownText(text) + "  " : printable(text)) + u'\n');
    };
    if (isForPeople(format))
        say(Tr::tr("A is %1, and B, the reference, is %2.").arg(inputs.sides[0].name, inputs.sides[1].name));
    if (format == OutputFormat::Markdown)
        print(QString(u'\n'));
    if (inputs.runs.size() > 2) {
        const std::vector<NamedTensorDiff> all =
            diffNamedTensors(inputs.sides[0].runs, inputs.sides[1].runs, tolerance);
        const bool areClose = std::ranges::all_of(all, &NamedTensorDiff::isClose);
        printTensorList(namedDiffTable(all), {{"close", areClose}, {"reference", "b"}}, format);
        if (isForPeople(format))
            say(namedDiffSummary(all));
        return std::max(inputs.status, call.has("check") && !areClose ? ExitStatus::CheckTripped : ExitStatus::Done);
    }
    const TensorDiff found = diffTensors(inputs.runs[0]->tensor, inputs.runs[1]->tensor, tolerance);
    const Table table = worstElementsTable(found, call.secrets());
    std::vector<int> rows = table.allRows();
    rows.resize(std::min(table.rowCount, limitOf(call, 10)));
    if (format == OutputFormat::Json) {
        QJsonObject json = tensorDiffJson(found);
        json["worst"] = jsonRows(table, rows);
        print(jsonDocument(json));
    } else if (format == OutputFormat::Csv) {
        printTable(table, rows, format);
        printMessage(diffSummary(found));
    } else {
        const Details details = tensorDiffDetails(found);
        printFacts(details, details.verdict, format);
        printTable(table, rows, format);
        say(diffSummary(found));
    }
    if (const QString hint = toleranceHint(found); !hint.isEmpty())
        printMessage(Tr::tr("note: %1 --suit-dtype takes those.").arg(hint));
    return std::max(inputs.status, call.has("check") && !found.isClose() ? ExitStatus::CheckTripped : ExitStatus::Done);
}

ExitStatus tensor(const Invocation& call)
{
    const int action = call.choose(Tr::tr("the action"), call.arguments().value(0), {"show", "diff"});
    call.requireOwnOptions(action, {{"slice"}, {"check", "rtol", "atol", "suit-dtype"}});
    return (action == 0 ? showTensor : diffTensorFiles)(call, call.arguments().mid(1));
}

} // namespace

Command tensorCommand()
{
    const Options ownOptions = {
        tableOptions().front(),
        {"limit", Tr::tr("The most elements to list: 1,000 in JSON and CSV unless set, and fewer in a table."), "N"},
        sliceOption(),
        tensorOption(),
        {"check", Tr::tr("diff: exit with 1 unless every element is close.")}};
    return {"tensor",
            "ACTION FILE...",
            Tr::tr("Shows or compares tensors: TensorProto, .npy, .npz or safetensors.\nACTION is one of:\n"
                   "  show  one tensor's type, shape, statistics and first values\n"
                   "  diff  how A differs from the reference B, as NumPy's isclose judges it; several tensors by name"),
            ownOptions + toleranceOptions(),
            Tr::tr("Examples:\n"
                   "  benchlens tensor show output.pb --slice 0,:,:\n"
                   "  benchlens tensor diff output.pb expected.pb --rtol 1e-3 --check"),
            tensor};
}

} // namespace benchlens
