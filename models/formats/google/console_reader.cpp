#include "formats/google/printed_report.h"
#include "formats/json/json_text.h"
#include "formats/json/json_tree.h"
#include "formats/reader.h"
#include "formats/text_lines.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

std::optional<double> unitsPerSecondOf(std::string_view unit)
{
    return unit == "ns"   ? 1e9
           : unit == "us" ? 1e6
           : unit == "ms" ? 1e3
           : unit == "s"  ? std::optional(1.0)
                          : std::nullopt;
}

/// "3.99G/s", "65.536k", "1.5Gi/s", "12.3ns". Before version 1.8.3, a rate of bytes is binary without saying so.
std::optional<double> printedCounterOf(std::string_view text, bool isBinary)
{
    const size_t end = std::min(text.size(), text.find_first_not_of("0123456789.+-e"));
    const std::optional<double> number = numberIn(text.substr(0, end));
    std::string_view suffix = text.substr(end);
    for (const std::string_view ending : {"/s", "s", "B"})
        suffix.remove_suffix(suffix.ends_with(ending) ? ending.size() : 0);
    if (!number || suffix.empty())
        return number ? number : numberIn(text.substr(0, text.find('/')));
    const size_t large = std::string_view("kMGTPE").find(suffix.front() == 'K' ? 'k' : suffix.front());
    const size_t small = std::string_view("munpfa").find(suffix.front());
    if (suffix.size() > 1 && suffix.substr(1) != "i")
        return std::nullopt;
    if (large != std::string_view::npos)
        return *number * std::pow(isBinary || suffix.size() > 1 ? 1024 : 1000, large + 1);
    return small == std::string_view::npos ? std::nullopt : std::optional(*number / std::pow(1000, small + 1));
}

class ConsoleLines
{
public:
    void take(const TextLine& line)
    {
        const std::vector<std::string_view> words = wordsInLine(line.text);
        if (words.size() >= 4 && words[0] == "Benchmark" && words[1] == "Time" && words[2] == "CPU" &&
            words[3] == "Iterations") {
            m_hasHeader = true;
            m_columns.assign(words.begin() + 4, words.end());
            std::erase(m_columns, "UserCounters...");
        } else if (!m_hasHeader || !(takeOutcome(line.text) || takeRow(line, words))) {
            if (line.isUnfinished && !m_lastFamily.empty() && line.text.starts_with(m_lastFamily.substr(0, 3)) &&
                !isFitOrShare(line.text))
                reports.problems.push_back(cutOffAt(line.number));
            reports.takeContext(asText(line.text));
        }
    }

    PrintedReports reports;

private:
    static bool isFitOrShare(std::string_view line)
    {
        return line.find("_BigO") != std::string_view::npos || line.find(" %") != std::string_view::npos;
    }

    bool takeOutcome(std::string_view line)
    {
        for (const std::string_view mark : {" ERROR OCCURRED: '", " SKIPPED: '"}) {
            const size_t at = line.find(mark);
            if (at == std::string_view::npos || trimmed(line.substr(0, at)).empty())
                continue;
            std::string_view message = line.substr(at + mark.size());
            message.remove_suffix(message.ends_with('\'') ? 1 : 0);
            reports.add({.name = reports.keep(trimmed(line.substr(0, at))),
                         .message = reports.keep(message),
                         .hasError = mark[1] == 'E',
                         .isSkipped = mark[1] == 'S'});
            return true;
        }
        return false;
    }

    /// A name may hold spaces, so the numbers are searched for.
    bool takeRow(const TextLine& line, std::span<const std::string_view> words)
    {
        for (size_t at = 1; at + 4 < words.size(); ++at) {
            const std::optional<double> unit = unitsPerSecondOf(words[at + 1]);
            if (!unit || words[at + 3] != words[at + 1] || !numberIn(words[at]) || !numberIn(words[at + 2]) ||
                !numberIn(words[at + 4]))
                continue;
            GoogleRow row{.name = reports.keep(trimmed(line.text.substr(0, words[at].data() - line.text.data()))),
                          .iterations = asText(words[at + 4]).toLongLong(),
                          .unitsPerSecond = *unit,
                          .realTime = numberIn(words[at]),
                          .cpuTime = numberIn(words[at + 2])};
            const std::span<const std::string_view> label = takeCounters(words.subspan(at + 5), row);
            if (!label.empty())
                row.label = reports.keep(line.text.substr(label.front().data() - line.text.data()));
            // A last counter without a line break behind it may lack digits, unless it ends as a rate does.
            if (line.isUnfinished && at + 5 < words.size() && label.empty() && !words.back().ends_with('s'))
                return false;
            m_lastFamily = row.name;
            reports.add(std::move(row));
            return true;
        }
        return false;
    }

    /// Gives the words of the label.
    std::span<const std::string_view> takeCounters(std::span<const std::string_view> words, GoogleRow& row)
    {
        for (size_t column = 0; !words.empty(); ++column) {
            std::string_view text = words.front();
            std::string_view name =
                column < m_columns.size() ? std::string_view(m_columns[column]) : std::string_view();
            const size_t sign = text.rfind('=');
            const bool isOldItemRate = words.size() > 1 && words[1] == "items/s";
            if (sign != std::string_view::npos) {
                name = text.substr(0, sign);
                text.remove_prefix(sign + 1);
            } else if (isOldItemRate || text.ends_with("B/s")) {
                name = isOldItemRate ? "items_per_second" : "bytes_per_second";
            }
            const std::optional<double> value = printedCounterOf(text, isOldItemRate || name == "bytes_per_second");
            if (!value || name.empty())
                break;
            row.counters.emplace_back(reports.keep(name), *value);
            words = words.subspan(isOldItemRate ? 2 : 1);
        }
        return words;
    }

    bool m_hasHeader = false;
    std::vector<std::string> m_columns; ///< of the counters, in tabular mode
    std::string m_lastFamily;
};

class GoogleConsoleReader : public Reader
{
public:
    QString kind() const override { return "google-console"; }

    bool recognises(const Evidence& evidence) const override
    {
        const std::string_view text = evidence.content().text();
        const auto isIn = [&](const char* header) { return text.find(header) != std::string_view::npos; };
        return evidence.firstKey().empty() &&
               std::ranges::any_of(std::array{"CPU   Iterations", "CPU Iterations"}, isIn) && !quotesCode(text);
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        ConsoleLines lines;
        forEachLine(content.text(), [&](const TextLine& line) { lines.take(line); });
        Reading reading = std::move(lines.reports).finish("Google Benchmark (console)", Reading::Role::Printout);
        return reading.runs.empty() ? std::nullopt : std::optional(std::move(reading));
    }

    Field fields(const Content& content, int /*record*/) const override { return linesAsFields(content.text()); }
};

} // namespace

const Reader& googleConsoleReader()
{
    static const GoogleConsoleReader reader;
    return reader;
}

} // namespace benchlens
