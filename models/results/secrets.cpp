#include "results/secrets.h"

#include "results/text.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

constexpr QStringView mask = u"********";

bool namesSecret(const QString& key)
{
    static const QRegularExpression secret(
        R"((token|secrets?|passwords?|passwd|passphrase|sshpass|credentials?|(api|access|private|secret) ?keys?)\d*\b)"
        R"(|\b(key|pass|pw|auth|authorization|creds|cookie|pat|dsn|jwt|sig|signature|webhook)\d*\b|(?<!^env) pwd\b|^pwd .)");
    // SSH_AUTH_SOCK, KEY_FILE and token_count say where a secret is, or are no secret at all.
    static const QRegularExpression harmless(R"(\b(file|path|dir|sock|size|length|len|count|type|limit|dim)$)");
    const QString words = wordsOf(key).join(u' ');
    return words.contains(secret) && !words.contains(harmless);
}

/// Hides the values of `name=value`, `name: value` and `--name value` where the name says that it is a secret.
QString maskedAssignments(const QString& text)
{
    static const QRegularExpression assignment(R"((?<![\w.-])(?|([\w.-]++)["']?\s*[=:]\s*|(--[\w.-]++) +(?!-)))");
    static const QRegularExpression valuePattern(R"("[^"]*"|'[^']*'|[^\s&;"']+)");
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : assignment.globalMatch(text)) {
        if (match.capturedStart() < copied || !namesSecret(match.captured(1)))
            continue;
        // Only now, since a long list without spaces is a value from each of its names to its end.
        const QRegularExpressionMatch value = valuePattern.match(
            text, match.capturedEnd(), QRegularExpression::NormalMatch,
            QRegularExpression::AnchorAtOffsetMatchOption | QRegularExpression::DontCheckSubjectStringMatchOption);
        if (!value.hasMatch())
            continue;
        result.append(QStringView(text).sliced(copied, value.capturedStart() - copied)).append(mask);
        copied = value.capturedEnd();
    }
    return result.append(QStringView(text).sliced(copied));
}

} // namespace

QString maskedText(const QString& text)
{
    static const QRegularExpression shapes(
        R"((?<=://)[^/\s]+(?=@)|^[\w.-]+:[^/\s@]+(?=@[\w.-]+(:\d+)?/?$)|(?<=Bearer |Basic )[\w.~+/=-]{8,})"
        R"(|\b(gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|hf_[A-Za-z0-9]{30,}|sk-[\w-]{20,})"
        R"(|xox[a-z]-[\w-]{10,}|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+))"
        R"(|-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*)");
    return maskedAssignments(QString(text).replace(shapes, mask.toString()));
}

QString masked(const QString& key, const QString& value, Secrets secrets)
{
    if (secrets == Secrets::Shown || value.isEmpty())
        return value;
    return namesSecret(key) ? mask.toString() : maskedText(value);
}

QStringList maskedArguments(const QStringList& arguments)
{
    QStringList result;
    bool followsSecretFlag = false;
    for (const QString& argument : arguments) {
        const bool isFlag = argument.startsWith(u'-');
        const qsizetype equals = argument.indexOf(u'=');
        if (followsSecretFlag && !isFlag)
            result.append(mask.toString());
        else if (isFlag && equals > 0) // the value may hold spaces
            result.append(argument.first(equals + 1) + masked(argument.first(equals), argument.sliced(equals + 1)));
        else
            result.append(maskedText(argument));
        followsSecretFlag = isFlag && equals < 0 && namesSecret(argument);
    }
    return result;
}

} // namespace benchlens
