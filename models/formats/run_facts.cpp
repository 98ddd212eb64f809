#include "formats/run_facts.h"

#include "base/secrets.h"
#include "base/text.h"

#include <QDateTime>
#include <QRegularExpression>

namespace benchlens {
namespace {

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
    const auto match =
        std::ranges::find_if(patterns, [&](const QRegularExpression& each) { return letters.contains(each); });
    return *known.insert(key, static_cast<CommitFact>(match - patterns.begin()));
}

} // namespace

std::optional<double> parseDate(const QString& text)
{
    if (text.isEmpty())
        return std::nullopt;
    // Nearly every date is in ISO form with a zone, and needs none of the rewriting.
    if (text.size() == std::ssize("2025-03-26T17:02:12+00:00") - 1 && text[10] == u'T' && text[22] == u':') {
        if (const QDateTime date = QDateTime::fromString(text, Qt::ISODate); date.isValid())
            return date.toSecsSinceEpoch();
    }
    bool isNumber = false;
    if (const double seconds = text.toDouble(&isNumber); isNumber)
        return seconds > 0 && seconds < 1e11 ? std::optional(seconds) : std::nullopt;

    static const QRegularExpression american(R"(^(\d\d)/(\d\d)/(\d\d) )");
    static const QRegularExpression slashed(R"(^(\d{4})/(\d\d)/(\d\d)[- ])");
    static const QRegularExpression compact(R"(^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)$)");
    static const QRegularExpression spacedZone(R"( (?=[+-]\d\d:?\d\d$))");
    static const QRegularExpression zone(R"((Z|:\d\d(\.\d+)?[+-]\d\d(:?\d\d)?)$)");
    QString iso = QString(text).replace(american, R"(20\3-\1-\2 )").replace(slashed, R"(\1-\2-\3 )");
    iso.replace(compact, R"(\1-\2-\3 \4:\5:\6)").remove(spacedZone).replace(u' ', u'T');
    if (!iso.contains(zone))
        iso += u'Z';
    const QDateTime date = QDateTime::fromString(iso, Qt::ISODate);
    return date.isValid() ? std::optional<double>(date.toSecsSinceEpoch()) : std::nullopt;
}

bool takeCommitFact(const QString& key, const QString& value, Commit& commit)
{
    const CommitFact fact = value.isEmpty() ? NoCommitFact : commitFactOf(key);
    if (fact == CommitId && commit.id.isEmpty()) {
        commit.id = value.trimmed();
    } else if (fact == CommitDate && !commit.date) {
        commit.date = parseDate(value);
    } else if (fact == CommitSubject && commit.subject.isEmpty()) {
        commit.subject = maskedText(value);
    } else {
        if (fact == CommitBranch && commit.branch.isEmpty())
            commit.branch = branchName(value);
        return false;
    }
    return true;
}

bool namesCommitFact(const QString& key)
{
    return commitFactOf(key) != NoCommitFact;
}

QString executableName(const QString& path)
{
    const QString name = path.sliced(std::max(path.lastIndexOf(u'/'), path.lastIndexOf(u'\\')) + 1);
    return name.endsWith(u".exe", Qt::CaseInsensitive) ? name.chopped(4) : name;
}

} // namespace benchlens
