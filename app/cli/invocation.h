#pragma once

#include "analysis/metric_settings.h"
#include "base/name_pattern.h"
#include "cli/formatted_output.h"
#include "cli/terminal.h"

#include <QCommandLineParser>
#include <QSet>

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

/// `--format` and `--filter`.
Options tableOptions();
/// The same with the format junit.
Options checkTableOptions();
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
    bool has(const char* option) const { return m_parser.isSet(consulted(option)); }
    QString text(const char* option) const { return m_parser.value(consulted(option)); }
    QStringList texts(const char* option) const { return m_parser.values(consulted(option)); }
    double number(const char* option, double fallback, double lowest, double highest) const;
    int integer(const char* option, int fallback, int lowest, int highest) const;
    /// "2.5" or "2.5%" as a share.
    double threshold(const QString& percent) const;
    /// `--threshold`, for a command that takes one for all metrics.
    double thresholdOrDefault() const;
    /// The place of `value` among `allowed`; `what` names it in the error.
    int choose(const QString& what, const QString& value, const QStringList& allowed) const;

    /// Refuses an option that only other actions take, which would otherwise do nothing in silence.
    void requireOwnOptions(int action, const QList<QStringList>& optionsByAction) const;
    /// Refuses those of the options that are given without `needed`.
    void requireAlongside(const char* needed, std::initializer_list<const char*> options) const;
    /// Warns of those of the options that are given, where only the data show that they change nothing.
    void warnOfNoEffect(std::initializer_list<const char*> options, const QString& reason) const;
    /// Once the command is done: warns of each given option that it never asked for.
    void warnOfUnusedOptions() const;
    ReadOptions readOptions() const;
    Secrets secrets() const { return has("show-secrets") ? Secrets::Shown : Secrets::Masked; }
    OutputFormat format() const;
    /// For a call that gives a verdict, which may also be written as JUnit.
    OutputFormat formatOfCheck() const;
    /// The patterns of a repeated option are alternatives.
    NamePattern pattern(const char* option) const;
    NamePattern filter() const { return pattern("filter"); }
    /// Each `--metric`; without any, the primary one and those that `--threshold` and `--direction` name.
    MetricChoice metric() const;
    /// Refuses a metric that an option names but that is not among these, since an empty answer would look like a clean
    /// one.
    void requireMetrics(const std::vector<Name>& known) const;
    QString outputPath() const;
    /// Whole or not at all, and never over an input.
    void writeOutput(const QByteArray& bytes, const QStringList& inputPaths) const;

private:
    QString consulted(const char* option) const { return *m_consulted.insert(option); }
    /// None for an option that this command lacks.
    QStringList givenValues(const QString& option) const;
    void refuseConflictingRepeats(const QString& option) const;
    /// Those that `--threshold` and `--direction` name.
    std::vector<Name> metricsWithSettings() const;

    Command m_command;
    QCommandLineParser m_parser;
    QStringList m_labelOptions{"commit"};
    bool m_ownsColumns = false; ///< the command has its own --columns; only values with "=" describe CSV files
    mutable QSet<QString> m_consulted;
};

} // namespace benchlens
