#include "formats/harnesses/go_text.h"

#include "base/limits.h"
#include "base/secrets.h"
#include "base/text.h"
#include "formats/json/json_text.h"
#include "formats/json/json_tree.h"
#include "formats/run_facts.h"

#include <QRegularExpression>

#include <map>

namespace benchlens {
namespace {

/// The place of the dash in a final "-8", or -1.
qsizetype processorSuffixOf(const QString& name)
{
    const qsizetype dash = name.lastIndexOf(u'-');
    return dash > 0 && dash + 1 < name.size() && std::ranges::all_of(name.sliced(dash + 1), isDigit) ? dash : -1;
}

FamilyMember goMemberOf(const QString& name, qsizetype suffix)
{
    const QStringList parts = name.left(suffix).split(u'/');
    FamilyMember member{parts.front()};
    for (qsizetype i = 1; i < parts.size(); ++i) {
        const qsizetype sign = parts[i].indexOf(u'=');
        member.parameters.push_back(
            {sign > 0 ? parts[i].first(sign) : "arg" + asText(i), parts[i].sliced(sign > 0 ? sign + 1 : 0)});
    }
    if (suffix >= 0)
        member.parameters.push_back({"gomaxprocs", name.sliced(suffix + 1)});
    return member;
}

bool isGoBenchmarkName(std::string_view word)
{
    constexpr std::string_view prefix = "Benchmark";
    return word.starts_with(prefix) &&
           (word.size() == prefix.size() || word[prefix.size()] < 'a' || word[prefix.size()] > 'z');
}

/// An iteration count, and then pairs of a value and a unit.
bool areGoNumbers(std::span<const std::string_view> words)
{
    if (words.size() < 3 || words.size() % 2 == 0 ||
        words.front().find_first_not_of("0123456789") != std::string_view::npos)
        return false;
    for (size_t i = 1; i < words.size(); i += 2) {
        if (!numberIn(words[i]))
            return false;
    }
    return true;
}

/// What a benchmark prints may stand before them.
std::span<const std::string_view> goNumbersIn(std::span<const std::string_view> words)
{
    if (areGoNumbers(words))
        return words;
    const auto time = std::ranges::find(words, "ns/op") - words.begin();
    return time >= 2 && areGoNumbers(words.subspan(time - 2)) ? words.subspan(time - 2) : words.first(0);
}

class GoTextReader
{
public:
    explicit GoTextReader(RunDrafts& drafts)
        : m_drafts(drafts)
    {
    }

    void read(std::string_view text)
    {
        if (text.find("Unit ") != std::string_view::npos)
            forEachLine(text, [this](const TextLine& line) { declareUnit(line.text); });
        forEachLine(text, [this](const TextLine& line) { take(line); });
        if (m_pendingLine > 0)
            m_drafts.reading.problems.push_back(cutOffAt(m_pendingLine));
        closeRun();
    }

private:
    struct Outcome {
        QString name;
        bool isFailure;
        QStringList message;
    };

    /// A declaration holds for the lines before it too.
    void declareUnit(std::string_view line)
    {
        const std::vector<std::string_view> words =
            line.starts_with("Unit ") ? wordsInLine(line) : std::vector<std::string_view>();
        for (size_t i = 2; i < words.size(); ++i) {
            MetricMeaning& meaning = measureOf(words[1]).meaning;
            meaning.isExact |= words[i] == "assume=exact";
            if (words[i] == "better=higher" || words[i] == "better=lower") {
                meaning.better = words[i] == "better=higher" ? Direction::Higher : Direction::Lower;
                meaning.isDirectionDeclared = true;
            }
        }
    }

    Measure& measureOf(std::string_view unit)
    {
        const auto found = m_measures.find(unit);
        return found != m_measures.end() ? found->second
                                         : m_measures.emplace(unit, measureOfGoUnit(unit)).first->second;
    }

    void take(const TextLine& line)
    {
        const std::vector<std::string_view> words = wordsInLine(line.text);
        if (words.empty())
            return;
        const bool isIndented = line.text.front() == ' ' || line.text.front() == '\t';
        const bool isNamed = !isIndented && isGoBenchmarkName(words.front());
        if (isNamed) {
            m_pendingName = Name(words.front());
            m_log.clear();
            // With -v, a name stands alone before any result.
            m_pendingLine = words.size() > 1 || line.isUnfinished ? line.number : 0;
            if (words.size() > 1 && words[1] == "panic:")
                return takeOther({line.text.substr(line.text.find("panic:")), line.number},
                                 std::span(words).subspan(1));
        }
        const auto numbers = m_pendingName.isEmpty() ? std::span<const std::string_view>()
                                                     : goNumbersIn(std::span(words).subspan(isNamed ? 1 : 0));
        if (!numbers.empty())
            addResult(numbers, line);
        else if (words.front() == "---")
            addOutcome(words);
        else if (isIndented)
            addMessage(asText(trimmed(line.text)));
        else if (!isNamed)
            takeOther(line, words);
    }

    void addResult(std::span<const std::string_view> numbers, const TextLine& line)
    {
        const std::string_view lastUnit = numbers.back();
        if (line.isUnfinished && !m_measures.contains(lastUnit) && !lastUnit.ends_with("/op") &&
            !lastUnit.ends_with("/s")) {
            m_pendingLine = line.number;
            return;
        }
        const RunDraft::Id id = run().benchmark(std::exchange(m_pendingName, {}));
        m_pendingLine = 0;
        m_takesMessage = false;
        m_resultCount = std::max(m_resultCount, id + 1);
        m_run->values.setIterations(id, asText(numbers.front()).toLongLong());
        for (size_t i = 1; i < numbers.size(); i += 2)
            m_run->add(id, measureOf(numbers[i + 1]), numberIn(numbers[i]).value_or(notANumber));
    }

    void addOutcome(std::span<const std::string_view> words)
    {
        m_takesMessage =
            words.size() > 2 && (words[1] == "FAIL:" || words[1] == "SKIP:") && isGoBenchmarkName(words[2]);
        if (!m_takesMessage)
            return;
        m_outcomes.push_back({asText(words[2]), words[1] == "FAIL:", std::exchange(m_log, {})});
        m_pendingName = {};
        m_pendingLine = 0;
    }

    /// With -v a message comes before its outcome, and otherwise after it.
    void addMessage(const QString& text)
    {
        QStringList& lines = m_takesMessage && m_pendingName.isEmpty() ? m_outcomes.back().message : m_log;
        if (lines.size() < 5)
            lines.append(text);
    }

    void takeOther(const TextLine& line, std::span<const std::string_view> words)
    {
        m_takesMessage = false;
        const std::string_view first = words.front();
        if (first == "panic:" || (first == "FAIL" && line.text.ends_with(" failed]"))) {
            if (m_pendingLine > 0)
                m_outcomes.push_back({m_pendingName.text(), true, {asText(line.text)}});
            m_pendingLine = 0;
            m_drafts.reading.problems.push_back(
                {.kind = Problem::Kind::Incomplete,
                 .cause = Tr::tr("go test did not run all benchmarks: %1")
                              .arg(elidedMiddle(maskedText(asText(line.text)).simplified(), 200)),
                 .place = {.line = line.number}});
        } else if ((first == "ok" || first == "FAIL") && words.size() > 2) {
            m_pendingLine = 0;
            m_settings["pkg"] = asText(words[1]);
            closeRun();
        } else if (m_pendingLine == 0) {
            takeSetting(asText(line.text));
        }
    }

    void takeSetting(const QString& line)
    {
        static const QRegularExpression setting(R"(^([a-z][^\sA-Z:]*):(?:\s+(.*))?$)");
        const QRegularExpressionMatch match = setting.match(line);
        if (!match.hasMatch())
            return;
        const QString key = match.captured(1);
        if (m_resultCount > 0 && (key == "goos" || key == "pkg" || m_settings.value(key) != match.captured(2)))
            closeRun();
        m_settings[key] = match.captured(2);
        settingLimit.check(m_settings.size() * 100); // every run repeats them
    }

    RunDraft& run() { return m_run ? *m_run : *(m_run = &m_drafts.add(parseGoName)); }

    /// Go leaves GOMAXPROCS out of a name where it is 1. Gives the ending that all results share.
    QString settleSuffixes()
    {
        MeasurementsBuilder& values = m_run->values;
        QSet<QString> suffixes;
        for (int id = 0; id < m_resultCount; ++id) {
            const QString& name = values.nameOf(id).text();
            suffixes.insert(processorSuffixOf(name) < 0 ? QString() : name.sliced(processorSuffixOf(name)));
        }
        for (int id = 0; id < m_resultCount && suffixes.contains(QString()); ++id) {
            const QString& name = values.nameOf(id).text();
            const qsizetype suffix = processorSuffixOf(name);
            if (suffix >= 0 && !values.contains(Name(name.first(suffix))))
                values.setMember(id, goMemberOf(name, -1));
        }
        return suffixes.size() == 1 ? *suffixes.begin() : QString();
    }

    /// An outcome may lack the ending that its results would have had. A parent fails with its child.
    void storeOutcomes(const QString& suffix)
    {
        QSet<QString> parents;
        for (const Outcome& outcome : m_outcomes)
            parents.insert(outcome.name.section(u'/', 0, -2));
        for (const Outcome& outcome : std::exchange(m_outcomes, {})) {
            if (outcome.message.isEmpty() && parents.contains(outcome.name))
                continue;
            const RunDraft::Id id =
                m_run->benchmark(Name(outcome.name.endsWith(suffix) ? outcome.name : outcome.name + suffix));
            const QString message = outcome.message.isEmpty() ? "no reason given" : outcome.message.join(u' ');
            if (outcome.isFailure)
                m_run->values.setError(id, message);
            else
                m_run->values.setSkipped(id, message);
        }
    }

    void closeRun()
    {
        if (!m_run && m_outcomes.empty())
            return;
        static const QHash<QString, QString> keys = {
            {"goos", "platform.system"}, {"goarch", "platform.architecture"}, {"cpu", "cpu.model"}};
        // As other writers and the probe spell them, so that one machine is one class.
        static const QHash<QString, QString> unameSpellings = {{"amd64", "x86_64"},
                                                               {"arm64", "aarch64"},
                                                               {"linux", "Linux"},
                                                               {"darwin", "Darwin"},
                                                               {"windows", "Windows"}};
        Run& own = run().run;
        storeOutcomes(settleSuffixes());
        own.suite = Name(m_settings.value("pkg"));
        own.origin.part = m_settings.value("pkg").section(u'/', -1);
        for (const auto& [key, value] : std::as_const(m_settings).asKeyValueRange()) {
            if (key != "pkg" && !takeCommitFact(key, value, own.commit))
                own.configuration.setIfGiven(keys.value(key, "context." + key),
                                             key.startsWith("go") ? unameSpellings.value(value, value) : value);
        }
        m_run = nullptr;
        m_resultCount = 0;
        m_takesMessage = false;
    }

    RunDrafts& m_drafts;
    RunDraft* m_run = nullptr;
    int m_resultCount = 0; ///< of the run's benchmarks
    std::map<std::string, Measure, std::less<>> m_measures;
    QMap<QString, QString> m_settings;
    std::vector<Outcome> m_outcomes;
    QStringList m_log;
    bool m_takesMessage = false;
    Name m_pendingName;    ///< whose numbers may follow on a later line
    int m_pendingLine = 0; ///< set if they must
};

} // namespace

FamilyMember parseGoName(const QString& name)
{
    return goMemberOf(name, processorSuffixOf(name));
}

Measure measureOfGoUnit(std::string_view unit)
{
    const Measure measure = measureOfUnit(asText(unit));
    if (unit == "ns/op" || unit == "sec/op" || unit == "MB/s")
        return measure;
    const Measure own = measure.named(Name(unit));
    return isKnownUnit(asText(unit)) || unit == "allocs/op" ? own : own.withDirection(Direction::Unknown);
}

void readGoText(std::string_view text, RunDrafts& drafts)
{
    GoTextReader(drafts).read(text);
}

} // namespace benchlens
