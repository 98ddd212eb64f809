#include "formats/google/printed_report.h"
#include "formats/json/json_tree.h"
#include "formats/measure.h"
#include "formats/reader.h"
#include "formats/tables/csv.h"
#include "formats/text_lines.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

enum CsvColumn : std::uint8_t {
    NameColumn,
    Iterations,
    RealTime,
    CpuTime,
    TimeUnit,
    BytesRate,
    ItemsRate,
    Label,
    ErrorOccurred,
    Message,
    FirstCounter
};

/// Also as a spreadsheet saves it, with quotes or another delimiter.
bool isCsvHeader(std::string_view line)
{
    static const QRegularExpression header(R"(^"?name"? *[,;\t][" ]*iterations\W+real.?time\W+cpu.?time\W+time.?unit)",
                                           QRegularExpression::CaseInsensitiveOption);
    return line.substr(0, 2).find_first_of("nN") != std::string_view::npos &&
           asText(line.substr(0, 80)).contains(header);
}

size_t findCsvHeader(std::string_view text, size_t from)
{
    for (size_t at = from; at < text.size();) {
        const size_t end = std::min(text.find('\n', at), text.size());
        if ((at == 0 || text[at - 1] == '\n') && isCsvHeader(text.substr(at, end - at)))
            return at;
        at = end + 1;
    }
    return std::string_view::npos;
}

/// Passes over a line of a log, and a fitted complexity, whose unit the file does not give.
void addCsvRow(const CsvTable& csv, size_t place, char delimiter, PrintedReports& reports)
{
    const auto cell = [&](size_t column) { return csv.cell(place, column); };
    const auto number = [&](size_t column) {
        std::string digits(cell(column));
        if (delimiter == ';') // which is used where commas are decimal marks
            std::ranges::replace(digits, ',', '.');
        return numberIn(digits);
    };
    const QString hasError = asText(cell(ErrorOccurred)).toLower();
    GoogleRow row{.name = reports.keep(cell(NameColumn)),
                  .label = reports.keep(cell(Label)),
                  .message = reports.keep(cell(Message)),
                  .hasError = hasError == "true",
                  .isSkipped = hasError == "false"};
    if (csv.widthOf(place) < FirstCounter || row.name.empty())
        return;
    if (!row.hasError && !row.isSkipped) {
        const Measure unit = measureOfUnit(asText(cell(TimeUnit)));
        if (!unit.isTime() || cell(Iterations).empty())
            return;
        row.unitsPerSecond = unit.divisor;
        row.iterations = asText(cell(Iterations)).toLongLong();
        row.realTime = number(RealTime);
        row.cpuTime = number(CpuTime);
        if (!row.realTime || !row.cpuTime)
            throw ReadError(Tr::tr("the times of %1 are no numbers").arg(asText(row.name)),
                            {.line = csv.lineOf(place)});
        for (size_t column = BytesRate; column < csv.widthOf(0);
             column += column == ItemsRate ? FirstCounter - ItemsRate : 1) {
            if (const std::optional<double> value = number(column); value && !csv.cell(0, column).empty())
                row.counters.emplace_back(reports.keep(csv.cell(0, column)), *value);
        }
    }
    reports.add(std::move(row));
}

/// `text` begins with a header, which is line `firstLine` of its file.
void addCsvReport(std::string_view text, int firstLine, PrintedReports& reports)
{
    const char delimiter = text[text.find_first_of(",;\t")];
    const CsvTable csv(text, delimiter);
    // Without a line break behind it, a row is whole only if its last cell cannot be a part of a number.
    const size_t last = csv.rowCount() - 1;
    const bool isLastDoubtful = last > 0 && !text.ends_with('\n') && !csv.hasOpenQuote() && !text.ends_with('"') &&
                                (csv.widthOf(last) < csv.widthOf(0) || !text.ends_with(delimiter));
    try {
        for (size_t row = 1; row < csv.rowCount() - (isLastDoubtful ? 1 : 0); ++row)
            addCsvRow(csv, row, delimiter, reports);
    } catch (ReadError& error) {
        error.place.line += firstLine - 1;
        throw;
    }
    if (isLastDoubtful || csv.hasOpenQuote())
        reports.problems.push_back(cutOffAt(firstLine + csv.lineOf(last) - (isLastDoubtful ? 1 : 0)));
}

class GoogleCsvReader : public Reader
{
public:
    QString kind() const override { return "google-csv"; }

    bool recognises(const Evidence& evidence) const override
    {
        const std::string_view text = evidence.content().text();
        return evidence.firstKey().empty() && findCsvHeader(text, 0) != std::string_view::npos && !quotesCode(text);
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        const std::string_view text = content.text();
        PrintedReports reports;
        PlaceCounter places(text);
        size_t start = findCsvHeader(text, 0);
        for (size_t before = 0; start != std::string_view::npos;) {
            const size_t next = findCsvHeader(text, start + 1);
            forEachLine(text.substr(before, start - before), [&](const TextLine& line) {
                if (!line.text.starts_with('"'))
                    reports.takeContext(asText(line.text));
            });
            addCsvReport(text.substr(start, next - start), places.advanceTo(start).line, reports);
            reports.endRun();
            before = std::exchange(start, next);
        }
        Reading reading = std::move(reports).finish("Google Benchmark (CSV)", Reading::Role::Table);
        if (reading.runs.empty() && findCsvHeader(text, 0) != std::string_view::npos)
            throw ReadError(Tr::tr("is Google Benchmark's CSV without a whole row"));
        return reading.runs.empty() ? std::nullopt : std::optional(std::move(reading));
    }

    Field fields(const Content& content, int /*record*/) const override { return linesAsFields(content.text()); }
};

} // namespace

const Reader& googleCsvReader()
{
    static const GoogleCsvReader reader;
    return reader;
}

} // namespace benchlens
