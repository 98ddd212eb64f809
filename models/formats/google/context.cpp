#include "formats/google/context.h"

#include "base/text.h"

#include <QDateTime>
#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

/// A date without a zone is taken as UTC, so that order does not depend on who opens the file.
std::optional<double> parseDate(const QString& text)
{
    bool isNumber = false;
    if (const double seconds = text.toDouble(&isNumber); isNumber)
        return seconds > 0 && seconds < 1e11 ? std::optional(seconds) : std::nullopt;

    static const QRegularExpression american(R"(^(\d\d)/(\d\d)/(\d\d) )");
    static const QRegularExpression slashed(R"(^(\d{4})/(\d\d)/(\d\d)[- ])");
    static const QRegularExpression spacedZone(R"( (?=[+-]\d\d:?\d\d$))");
    static const QRegularExpression zone(R"((Z|:\d\d(\.\d+)?[+-]\d\d(:?\d\d)?)$)");
    QString iso = QString(text).replace(american, R"(20\3-\1-\2 )").replace(slashed, R"(\1-\2-\3 )");
    iso.remove(spacedZone).replace(u' ', u'T');
    if (!iso.contains(zone))
        iso += u'Z';
    const QDateTime date = QDateTime::fromString(iso, Qt::ISODate);
    return date.isValid() ? std::optional<double>(date.toSecsSinceEpoch()) : std::nullopt;
}

enum CommitFact : std::uint8_t { CommitId, CommitDate, CommitSubject, CommitBranch, NoCommitFact };

/// Projects name these keys freely. The letters of a key must match as a whole, since `boost_git_commit` is a
/// dependency's commit and not the project's.
CommitFact commitFactOf(const QString& key)
{
    static const std::array patterns = {
        QRegularExpression("^((git|vcs|build|source)?(commit|revision|rev|sha1?)(hash|id|sha1?)?|git(hash|head)|"
                           "githubsha|cicommitsha)$"),
        QRegularExpression("^(git(date|timestamp)|(git|vcs|build|source|ci)?commit(date|time|timestamp))$"),
        QRegularExpression("^(gitsubject|(git|vcs|build|source|ci)?commit(subject|message|msg|title|description))$"),
        QRegularExpression("^((git|vcs|build|source|ci)?(commit)?branch(name)?|githubrefname|cicommitrefname)$")};
    thread_local QHash<QString, CommitFact> known; // every file of a history has the same keys
    if (const auto found = known.constFind(key); found != known.cend())
        return *found;
    const QString letters = wordsOf(key).join(QString());
    const auto* match =
        std::ranges::find_if(patterns, [&](const QRegularExpression& each) { return letters.contains(each); });
    return *known.insert(key, static_cast<CommitFact>(match - patterns.begin()));
}

const Field* findKey(const Field& context, CommitFact fact)
{
    const auto found = std::ranges::find_if(context.children, [&](const Field& field) {
        return field.isScalar() && !field.value.isEmpty() && commitFactOf(field.name) == fact;
    });
    return found == context.children.end() ? nullptr : &*found;
}

QString executableName(const QString& path)
{
    static const QRegularExpression folderOrSuffix(R"(^.*[/\\]|\.exe$)", QRegularExpression::CaseInsensitiveOption);
    return QString(path).remove(folderOrSuffix);
}

void addCaches(const Field& caches, Configuration& configuration)
{
    for (const Field& cache : caches.children) {
        const QString type = cache["type"].value;
        const QString level = "L" + cache["level"].value + (type == "Data" ? "d" : type == "Instruction" ? "i" : "");
        configuration.setBytes("cache." + level, cache["size"].value.toLongLong());
        configuration.setIfGiven("cache_sharing." + level, cache["num_sharing"].number());
    }
}

QString settingKey(const QString& contextKey)
{
    static const QHash<QString, QString> standard = {
        {"host_name", "host.name"},
        {"load_avg", "host.load"},
        {"aslr_enabled", "platform.aslr"},
        {"num_cpus", "cpu.cores"},
        {"mhz_per_cpu", "cpu.mhz"},
        {"cpu_scaling_enabled", "cpu.scaling_enabled"},
        {"executable", "run.executable"},
        {"library_build_type", "build.library_build_type"},
        {"library_version", "version.google_benchmark"},
    };
    return standard.value(contextKey, "context." + contextKey);
}

} // namespace

void applyGoogleContext(const Field& context, Run& run)
{
    run.suite = Name(executableName(context["executable"].value));
    run.startTime = parseDate(context["date"].value);
    const std::array taken = {findKey(context, CommitId), findKey(context, CommitDate),
                              findKey(context, CommitSubject)};
    const auto& [id, date, subject] = taken;
    if (id)
        run.commit.id = id->value.trimmed();
    if (date)
        run.commit.date = parseDate(date->value);
    if (subject)
        run.commit.subject = maskedText(subject->value);
    if (const Field* branch = findKey(context, CommitBranch)) // it stays a setting too
        run.commit.branch = branchName(branch->value);

    for (const Field& field : context.children) {
        if (field.name == "caches")
            addCaches(field, run.configuration);
        else if (field.name != "date" && std::ranges::find(taken, &field) == taken.end())
            run.configuration.setAll(settingKey(field.name), field);
    }
}

} // namespace benchlens
