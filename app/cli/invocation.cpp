#include "cli/invocation.h"

#include "base/text.h"
#include "formats/tables/column_roles.h"
#include "items/table_text.h"
#include "sources/files/output_file.h"
#include "sources/files/result_files.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

/// What a value sets. Two values of one option must not set the same thing differently.
QString subjectOf(const QString& option, const QString& value)
{
    static const QStringList lists = {"metric",  "history", "dismiss", "exclude", "split-by", "join",
                                      "columns", "rows",    "series",  "panels",  "where",    "pool",
                                      "section", "event",   "label",   "side",    "revision"};
    if (option == "threshold" || option == "direction" || option == "colour")
        return value.left(std::max<qsizetype>(0, value.lastIndexOf(u'=')));
    if (option == "side-cwd" || option == "side-command")
        return value.section(u':', 0, 0);
    if (option == "env" || option == "side-env" || option == "rename" || option == "name")
        return value.section(u'=', 0, 0);
    return lists.contains(option) ? value : QString();
}

QString longName(const QString& option)
{
    return option == "o" ? "output" : option;
}

} // namespace

QCommandLineOption filterOption()
{
    return {"filter", Tr::tr("Only names that this regular expression is found in."), "REGEX"};
}

Options tableOptions()
{
    return {{"format", Tr::tr("table (the default), json, csv or markdown."), "FORMAT", "table"}, filterOption()};
}

Options checkTableOptions()
{
    return {
        {"format", Tr::tr("table (the default), json, csv or markdown; for a check also junit."), "FORMAT", "table"},
        filterOption()};
}

QCommandLineOption metricOption()
{
    return {
        "metric",
        Tr::tr("A metric's name, or all. The default is wall_time, or else each benchmark's first. May be repeated."),
        "NAME"};
}

QCommandLineOption outputOption(const QString& description)
{
    return {{"o", "output"}, description, "FILE"};
}

Invocation::Invocation(const Command& command, const QStringList& arguments)
    : m_command(command)
{
    Options options = command.options;
    // These label the files, unless the command has its own option of that name.
    for (const auto& [name, description] :
         {std::pair("branch", Tr::tr("The branch of files that record none.")),
          {"variant", Tr::tr("The variant of files that record none, such as a compiler.")}}) {
        if (std::ranges::none_of(command.options,
                                 [name = name](const QCommandLineOption& own) { return own.names().contains(name); })) {
            options.append({name, description, "NAME"});
            m_labelOptions.append(name);
        }
    }
    m_ownsColumns = std::ranges::any_of(command.options,
                                        [](const QCommandLineOption& own) { return own.names().contains("columns"); });
    if (!m_ownsColumns)
        options.append(
            {"columns",
             Tr::tr(
                 "What the columns of a CSV or TSV table hold, such as benchmark=Test,value:ms=Elapsed. The roles: %1.")
                 .arg(columnRoleKeys().join(", ")),
             "ROLE=HEADER,..."});
    options.append(Options{
        {"as", Tr::tr("Read files as this kind, whatever they look like: %1.").arg(fileKinds().join(", ")), "KIND"},
        {"commit", Tr::tr("The commit of files that record none."), "ID"},
        {"time-unit", Tr::tr("The unit of times in TensorFlow files, and in tables that name none: s, ms, us or ns."),
         "UNIT"},
        {"time-is-total", Tr::tr("Times in TensorFlow files are totals, to divide by iters.")},
        {"newest", Tr::tr("Only the newest N commits of a history. A library then reads no more."), "N"},
        {"connect", Tr::tr("Agree to connect to the server that a workspace names.")},
        {"show-secrets", Tr::tr("Do not mask tokens, keys and passwords.")},
        {{"h", "help"}, Tr::tr("Show this help.")},
        {"version", Tr::tr("Show the version.")},
    });
    m_parser.addOptions(options);
    if (!m_parser.parse(QStringList("benchlens") + arguments))
        refuse(m_parser.errorText().remove(QRegularExpression("\\.$")));
    // Newer versions of Qt print a warning when asked for the values of a flag.
    for (const QCommandLineOption& option : std::as_const(options)) {
        if (!option.valueName().isEmpty())
            refuseConflictingRepeats(option.names().constLast());
    }
}

QStringList Invocation::givenValues(const QString& option) const
{
    return m_parser.optionNames().contains(option) ? m_parser.values(option) : QStringList();
}

void Invocation::refuseConflictingRepeats(const QString& option) const
{
    QHash<QString, QString> earlier;
    for (const QString& value : m_parser.isSet(option) ? m_parser.values(option) : QStringList()) {
        const QString subject = subjectOf(option, value);
        if (earlier.value(subject, value) != value)
            refuse(Tr::tr("--%1 is given twice, as '%2' and '%3', and only one can count")
                       .arg(option, maskedText(earlier[subject]), maskedText(value)));
        earlier.insert(subject, value);
    }
}

QString Invocation::helpText() const
{
    const QString usage =
        QStringList{"benchlens", m_command.name, "[OPTIONS]", m_command.operands}.join(u' ').simplified();
    const QString options = m_parser.helpText().section(u'\n', 1).trimmed();
    return Tr::tr("Usage: %1\n\n%2\n\n%3\n\n%4\n").arg(usage, m_command.summary, options, m_command.epilogue);
}

void Invocation::refuse(const QString& reason) const
{
    throw CommandError(Tr::tr("%1; see %2 --help").arg(reason, ("benchlens " + m_command.name).trimmed()));
}

double Invocation::number(const char* option, double fallback, double lowest, double highest) const
{
    if (!has(option))
        return fallback;
    bool isNumber = false;
    const double value = text(option).toDouble(&isNumber);
    if (!isNumber || std::isnan(value) || value < lowest || value > highest)
        refuse(Tr::tr("--%1 takes a number from %2 to %3, not '%4'")
                   .arg(QString(option), exactNumber(lowest), exactNumber(highest), text(option)));
    return value;
}

int Invocation::integer(const char* option, int fallback, int lowest, int highest) const
{
    const double value = number(option, fallback, lowest, highest);
    if (value != std::round(value))
        refuse(Tr::tr("--%1 takes a whole number, not '%2'").arg(QString(option), text(option)));
    return static_cast<int>(value);
}

double Invocation::threshold(const QString& percent) const
{
    bool isNumber = false;
    const double value = percent.chopped(percent.endsWith(u'%')).toDouble(&isNumber);
    if (!isNumber || !std::isfinite(value) || value < 0)
        refuse(Tr::tr("--threshold takes a percentage of 0 or more, such as 2.5, not '%1'").arg(percent));
    return value / 100;
}

double Invocation::thresholdOrDefault() const
{
    return has("threshold") ? threshold(text("threshold")) : MetricSettings().threshold;
}

int Invocation::choose(const QString& what, const QString& value, const QStringList& allowed) const
{
    if (!allowed.contains(value))
        refuse(Tr::tr("%1 is one of %2, not '%3'").arg(what, allowed.join(", "), value));
    return static_cast<int>(allowed.indexOf(value));
}

void Invocation::requireOwnOptions(int action, const QList<QStringList>& optionsByAction) const
{
    for (const QStringList& options : optionsByAction) {
        for (const QString& option : options) {
            if (m_parser.isSet(option) && !optionsByAction[action].contains(option))
                refuse(Tr::tr("%1 takes no --%2").arg(arguments().front(), option));
        }
    }
}

void Invocation::requireAlongside(const char* needed, std::initializer_list<const char*> options) const
{
    for (const char* option : options) {
        if (m_parser.isSet(option) && !has(needed))
            refuse(Tr::tr("--%1 needs --%2").arg(QString(option), QString(needed)));
    }
}

void Invocation::warnOfNoEffect(std::initializer_list<const char*> options, const QString& reason) const
{
    for (const char* option : options) {
        if (has(option))
            printMessage(Tr::tr("warning: --%1 has no effect: %2").arg(QString(option), reason));
    }
}

void Invocation::warnOfUnusedOptions() const
{
    for (const QString& option : m_parser.optionNames()) {
        if (!m_consulted.contains(longName(option)))
            printMessage(Tr::tr("warning: --%1 has no effect in this call").arg(*m_consulted.insert(longName(option))));
    }
}

ReadOptions Invocation::readOptions() const
{
    ReadOptions options{text("as"), {.isTotal = has("time-is-total")}};
    if (has("as"))
        choose("--as", options.kind, fileKinds());
    if (has("time-unit")) {
        choose("--time-unit", text("time-unit"), timeUnits().keys());
        options.timeBasis.secondsPerUnit = timeUnits().value(text("time-unit"));
    }
    static const QRegularExpression beforeNextChoice(",(?=[^,=]*=)");
    for (const QString& list : texts("columns")) {
        if (m_ownsColumns && !list.contains(u'='))
            continue;
        for (const QString& each : list.split(beforeNextChoice)) {
            const std::optional<ColumnChoice> choice = ColumnChoice::parse(each);
            if (!choice)
                refuse(
                    Tr::tr(
                        "--columns takes ROLE=HEADER, value:UNIT=HEADER or date:dmy=HEADER, not '%1'; the roles are %2")
                        .arg(each, columnRoleKeys().join(", ")));
            options.columns.append(choice->text());
        }
    }
    const auto label = [this](const char* option) {
        return m_labelOptions.contains(option) ? text(option).trimmed() : QString();
    };
    options.extent.commits = integer("newest", 0, 1, 1'000'000'000);
    options.labels = {label("commit"), label("branch"), label("variant")};
    return options;
}

OutputFormat Invocation::format() const
{
    return static_cast<OutputFormat>(choose("--format", text("format"), {"table", "json", "csv", "markdown"}));
}

OutputFormat Invocation::formatOfCheck() const
{
    return static_cast<OutputFormat>(choose("--format", text("format"), {"table", "json", "csv", "markdown", "junit"}));
}

NamePattern Invocation::pattern(const char* option) const
{
    QStringList patterns = texts(option);
    patterns.removeDuplicates();
    for (const QString& each : std::as_const(patterns)) {
        if (const QRegularExpression alone(each); !alone.isValid())
            refuse(Tr::tr("--%1 '%2' is no regular expression: %3").arg(QString(option), each, alone.errorString()));
    }
    const QRegularExpression expression(patterns.size() > 1 ? "(?|(?:" + patterns.join(")|(?:") + "))"
                                                            : patterns.value(0));
    return NamePattern(expression, [name = QString(option), expression] {
        throw CommandError(Tr::tr("--%1 '%2' would take too long; use fewer repeats").arg(name, expression.pattern()));
    });
}

std::vector<Name> Invocation::metricsWithSettings() const
{
    std::vector<Name> metrics;
    for (const QString option : {"threshold", "direction"}) {
        for (const QString& value : givenValues(option))
            metrics.emplace_back(subjectOf(option, value));
    }
    std::erase(metrics, Name());
    return metrics;
}

MetricChoice Invocation::metric() const
{
    QStringList names = texts("metric");
    names.removeAll(QString());
    if (names.contains("all"))
        return {MetricChoice::Kind::All};
    MetricChoice choice = MetricChoice::fromText(names.value(0));
    for (const QString& name : std::as_const(names))
        choice.add(Name(name));
    for (const Name metric : metricsWithSettings()) {
        if (!names.isEmpty() && !names.contains(metric.text()))
            refuse(Tr::tr("%1 is given a threshold or direction, but --metric leaves it out; add --metric %1")
                       .arg(metric.text()));
        choice.add(metric);
    }
    return choice;
}

void Invocation::requireMetrics(const std::vector<Name>& known) const
{
    std::vector<Name> wanted = metricsWithSettings();
    for (const QString& name : texts("metric"))
        wanted.push_back(MetricChoice::fromText(name).name);
    QStringList names;
    for (const Name name : known)
        names.append(name.text());
    for (const Name metric : wanted) {
        if (!metric.isEmpty() && !names.contains(metric.text()))
            throw CommandError(
                Tr::tr("no benchmark has the metric '%1'; there are: %2").arg(metric.text(), listed(names, 20)));
    }
}

QString Invocation::outputPath() const
{
    if (text("output").isEmpty())
        refuse(Tr::tr("name the file to write with -o"));
    if (text("output").contains(QChar::ReplacementCharacter))
        refuse(Tr::tr("the name after -o is not UTF-8, so another file would be written"));
    return text("output");
}

void Invocation::writeOutput(const QByteArray& bytes, const QStringList& inputPaths) const
{
    throwIfProblem(saveFile(outputPath(), bytes, inputPaths));
}

} // namespace benchlens
