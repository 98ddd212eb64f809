#pragma once

#include "analysis/metric_settings.h"
#include "analysis/name_pattern.h"
#include "cli/terminal.h"
#include "items/table.h"

#include <QCommandLineParser>

namespace benchlens {

class Invocation;

using Options = QList<QCommandLineOption>;

struct Command {
    QString name;
    QString operands; ///< as the usage line gives them
    QString summary;
    Options options; ///< beyond those for reading files, which every command has
    QString epilogue;
    std::function<ExitStatus(const Invocation&)> run;
    bool draws = false; ///< needs Qt's widgets, though no display
};

enum class OutputFormat : std::uint8_t { Table, Json, Csv, Markdown };

/// For any format but JSON. A table for people is followed by an empty line, and is left out without rows.
void printTable(const Table& table, std::span<const int> rows, OutputFormat format);

/// `--format` and `--filter`.
Options tableOptions();
QCommandLineOption filterOption();
QCommandLineOption metricOption();
QCommandLineOption outputOption(const QString& description);

/// A command's arguments. Each getter throws a CommandError for a value that is wrong.
class Invocation
{
public:
    Invocation(const Command& command, const QStringList& arguments);

    QString helpText() const;
    [[noreturn]] void refuse(const QString& reason) const;

    QStringList arguments() const { return m_parser.positionalArguments(); }
    bool has(const char* option) const { return m_parser.isSet(option); }
    QString text(const char* option) const { return m_parser.value(option); }
    QStringList texts(const char* option) const { return m_parser.values(option); }
    double number(const char* option, double fallback, double lowest, double highest) const;
    int integer(const char* option, int fallback, int lowest, int highest) const;
    /// "2.5" or "2.5%" as a share.
    double threshold(const QString& percent) const;
    /// The place of `value` among `allowed`; `what` names it in the error.
    int choose(const QString& what, const QString& value, const QStringList& allowed) const;

    /// Refuses an option that only other actions take, which would otherwise do nothing in silence.
    void requireOwnOptions(int action, const QList<QStringList>& optionsByAction) const;
    ReadOptions readOptions() const;
    Secrets secrets() const { return has("show-secrets") ? Secrets::Shown : Secrets::Masked; }
    OutputFormat format() const;
    NamePattern pattern(const char* option) const;
    NamePattern filter() const { return pattern("filter"); }
    MetricChoice metric() const { return MetricChoice::fromText(text("metric")); }
    /// Refuses a metric that is named but not among these, since an empty answer would look like a clean one.
    void requireMetric(Name metric, const std::vector<Name>& known) const;
    QString outputPath() const;
    /// Whole or not at all, and never over an input.
    void writeOutput(const QByteArray& bytes, const Runs& inputs) const;

private:
    Command m_command;
    QCommandLineParser m_parser;
};

} // namespace benchlens
