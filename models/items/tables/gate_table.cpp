#include "items/tables/gate_table.h"

#include "base/text.h"
#include "items/gate_text.h"
#include "items/table_text.h"

#include <algorithm>

namespace benchlens {
namespace {

auto ofGateRow(const GatePtr& gate, const auto& read)
{
    return [gate, read](int row) { return std::invoke(read, gate->rows[row]); };
}

std::vector<Column> gateColumns(const GatePtr& gate)
{
    using Row = const GateRow&;
    const auto of = [&](const auto& read) { return ofGateRow(gate, read); };
    const auto valueColumn = [&](const QString& title, const auto& read) {
        return Column{
            title, of([read](Row row) { return std::isnan(read(row)) ? QString() : formatValue(read(row), row.unit); }),
            of(read)};
    };
    const auto tone = of([](Row row) { return toneOf(row); });
    const auto differs = [&](const auto& read) {
        return std::ranges::any_of(gate->rows, [&](Row row) { return row.*read != gate->rows.front().*read; });
    };
    std::vector<Column> columns = {{Tr::tr("Benchmark"), of([&all = *gate](Row row) { return labelOf(all, row); })}};
    if (differs(&GateRow::variant))
        columns.push_back({Tr::tr("Variant"), of([&history = *gate->given.history](Row row) {
                               return row.series ? history.trackOf(*row.series).shortVariant : row.variant;
                           })});
    if (std::ranges::any_of(gate->rows, [](Row row) { return row.metric != wallTimeName(); }))
        columns.push_back({Tr::tr("Metric"), of([](Row row) { return row.metric.text(); })});
    columns.insert(
        columns.end(),
        {explained(valueColumn(Tr::tr("Usual"), [](Row row) { return row.band ? row.band->level : notANumber; }),
                   Tr::tr("The benchmark's recent level on the main line.")),
         valueColumn(Tr::tr("Now"), [](Row row) { return row.value(); }),
         explained({Tr::tr("Change"), of([](Row row) { return changeText(row); }),
                    of([](Row row) { return row.ratio.value_or(notANumber); }), tone},
                   Tr::tr("The value now against the usual one.")),
         explained(
             {Tr::tr("Limit"), of([](Row row) { return row.band ? changeTo(row, row.band->limit) : QString(); }),
              of([](Row row) { return row.band ? row.band->limit / row.band->level : notANumber; })},
             Tr::tr("The threshold, widened by the noise in this benchmark's history. A run beyond it is suspect.")),
         {Tr::tr("Verdict"),
          of([](Row row) { return Tr::tr(keyOf(row.verdict)); }),
          [](int row) { return row; },
          tone,
          {},
          true},
         {Tr::tr("Note"), of([&all = *gate](Row row) { return remarkOn(all, row); }), {}, [](int) {
              return Tone::Muted;
          }}});
    return columns;
}

std::vector<DataColumn> gateData(const GatePtr& gate)
{
    using Row = const GateRow&;
    const GateCase& given = gate->given;
    const auto of = [&](const auto& read) { return ofGateRow(gate, read); };
    const auto ofBand = [&](const auto& read) {
        return of([read](Row row) { return row.band ? QJsonValue(std::invoke(read, *row.band)) : QJsonValue(); });
    };
    const auto ofEachRun = [&](const auto& read) {
        return of([read](Row row) {
            QJsonArray values;
            for (const Observation& seen : row.observations)
                values.append(std::invoke(read, seen));
            return values;
        });
    };
    return {
        {"suite", of([](Row row) { return row.suite.text(); })},
        {"benchmark", of([](Row row) { return row.benchmark.text(); })},
        {"metric", of([](Row row) { return row.metric.text(); })},
        {"unit", of([](Row row) { return orNull(row.unit.label.text()); })},
        {"variant", of(&GateRow::variant)},
        {"machine", of([&given](Row row) {
             return orNull(row.series ? given.history->trackOf(*row.series).machine : QString());
         })},
        {"baseline", ofBand([&given](const Band& band) { return given.history->timeline.commits[band.commit].id; })},
        {"distance", ofBand([&given](const Band& band) { return given.baseline.distances[band.commit]; })},
        {"level", ofBand(&Band::level)},
        {"limit", ofBand(&Band::limit)},
        {"detectable", ofBand(&Band::detectable)},
        {"too_noisy", ofBand(&Band::isTooNoisy)},
        {"values", ofEachRun(&Observation::value)},
        {"limits", ofEachRun([](const Observation& seen) { return seen.band ? seen.band->limit : QJsonValue(); })},
        {"ratio", of([](Row row) { return orNull(row.ratio); })},
        {"verdict", of([](Row row) { return keyOf(row.verdict); })},
        {"counts", of([](Row row) { return row.excuse.isEmpty(); })},
        {"note", of([&all = *gate](Row row) { return remarkOn(all, row); })}};
}

} // namespace

Table gateTable(const GatePtr& gate)
{
    Table table{static_cast<int>(gate->rows.size()), gateColumns(gate), gateData(gate)};
    table.key = ofGateRow(gate, [](const GateRow& row) {
        return QStringList{row.suite.text(), row.variant, row.benchmark.text(), row.metric.text()}.join(u'\n');
    });
    table.benchmark = ofGateRow(gate, &GateRow::benchmark);
    return table;
}

} // namespace benchlens
