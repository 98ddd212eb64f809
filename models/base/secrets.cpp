#include "base/secrets.h"

#include "base/text.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

constexpr QStringView mask = u"********";

bool namesSecret(const QString& key)
{
    static const QRegularExpression secret(
        R"((token|secrets?|passwords?|passwd|passphrase|passcode|credentials?|creds|webhook|(api|access|private|secret) ?keys?)\d*\b)"
        R"(|\b(pw|o?auth|authorization|cookies?|pat|dsn|jwt|sig|signature|psk|bearer)\d*\b|(?<!^env) pwd\b|^pwd .)"
        R"(|\b(db|sql|admin|root|user|ssh|smtp|basic)(pw|pwd|auth)\b)");
    // Names are often run together, as DBPASS and SSHKEY are, so any word with these ends counts but for known ones.
    static const QRegularExpression secretEnd(R"((pass|key)\d*\b)");
    static const QRegularExpression ordinaryWord(
        R"(\b((by|com|sur|low|high|band|one|two|single|multi|sub|render|ask|forward|backward)pass)"
        R"(|(mon|don|tur|hoc|joc|whis|hot|sort|cache|hash|row|pub|public)key)\b)");
    // SSH_AUTH_SOCK, KEY_FILE and token_count say where a secret is, or are no secret at all.
    static const QRegularExpression harmless(R"(\b(file|path|dir|sock|size|length|len|count|type|limit|dim)$)");
    const QString words = wordsOf(key).join(u' ');
    return (words.contains(secret) || QString(words).remove(ordinaryWord).contains(secretEnd)) &&
           !words.contains(harmless);
}

/// Hides the values of `name=value`, `name: value` and `--name value` where the name says that it is a secret.
/// Quotes may be escaped, as in JSON that stands in a JSON string.
QString maskedAssignments(const QString& text)
{
    static const QRegularExpression assignment(
        R"((?<![\w.-])(?|([\w.-]++)(?:\\*+["'])?\s*(?:=>|:=|=|:(?!:))\s*|(--[\w.-]++) +(?!-)))");
    static const QString quoted = R"(\\++".*?\\"|"(?:[^"\\]++|\\.)*+"?|'[^']*'?)";
    static const QRegularExpression word(quoted + R"(|[^\s&;"']+)");
    // "Authorization: token X" and "Cookie: a=X; b=Y" go on past the first word.
    static const QRegularExpression header(quoted + R"(|Digest [^\r\n']+|[^\r\n"']+)");
    static const QRegularExpression headerName("(authorization|cookie)$", QRegularExpression::CaseInsensitiveOption);
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : assignment.globalMatch(text)) {
        if (match.capturedStart() < copied || !namesSecret(match.captured(1)))
            continue;
        // Only now, since a long list without spaces is a value from each of its names to its end.
        const QRegularExpressionMatch value = (match.captured(1).contains(headerName) ? header : word)
                                                  .match(text, match.capturedEnd(), QRegularExpression::NormalMatch,
                                                         QRegularExpression::AnchorAtOffsetMatchOption |
                                                             QRegularExpression::DontCheckSubjectStringMatchOption);
        if (!value.hasMatch())
            continue;
        result.append(QStringView(text).sliced(copied, value.capturedStart() - copied)).append(mask);
        copied = value.capturedEnd();
    }
    return result.append(QStringView(text).sliced(copied));
}

/// Each matches only what is to be hidden.
QStringList secretShapes()
{
    // What services put before their tokens. The rest must hold a digit or a capital, which a snake_case name does not.
    const QStringList prefixes = {"[sr]k_(?:live|test|prod)_",
                                  "pplx-",
                                  "gsk_",
                                  "xai-",
                                  "nvapi-",
                                  "r8_",
                                  "api_org_",
                                  "wandb_v1_", // models
                                  "gl[a-z]{2,5}-",
                                  "GR1348941",
                                  "npm_",
                                  "pypi-",
                                  "rubygems_",
                                  "CLOJARS_",
                                  "AKCp",
                                  "cmVmd",
                                  "dckr_pat_", // code
                                  "ATATT3",
                                  "ATBB",
                                  "bkua_",
                                  "sq[uap]_",
                                  "sgp_",
                                  "tfp_",
                                  "lin_api_",
                                  "PMAK-",
                                  "rdme_",
                                  "ntn_",
                                  "figd_", // tools
                                  "do[opr]_v1_",
                                  "dapi",
                                  "LTAI",
                                  "ABSK",
                                  "ya29\\.",
                                  "GOCSPX-",
                                  "HRKU-",
                                  "f[om][12][ar]?_",
                                  "pul-",
                                  "sha256~", // clouds
                                  "hv[sbr]\\.",
                                  "ops_",
                                  "AGE-SECRET-KEY-",
                                  "dp\\.(?:pt|st|sa|ct)\\.",
                                  "pscale_[a-z]+_",
                                  "tskey-",
                                  "pnu_", // vaults
                                  "gl(?:c|sa)_",
                                  "eyJrIjoi",
                                  "sntry[su]_",
                                  "NR(?:AK|II|JS)-",
                                  "dt0c01\\.", // monitoring
                                  "xapp-",
                                  "xoxe\\.",
                                  "SG\\.",
                                  "xkeysib-",
                                  "shp[a-z]{2}_",
                                  "sq0[a-z]{3}-",
                                  "EAA[AMC]",
                                  "whsec_",
                                  "p8e-"}; // others
    return {
        // A URL's credentials. A password may hold a slash or an @.
        R"((?<=://)(?:[^/\s"':@]{0,200}+:[^\s"']{1,400}(?=@[\w\[/?%])|[^/\s"']+(?=@)))",
        R"(^[\w.-]+:[^\s@]+(?=@(?:[\w.-]+(?::\d+)?/?$|(?:tcp|unix)\()))",
        R"((?<![\w-])(?:-[fkLsSv]{0,5}[uU] ?|--(?:proxy-)?user[ =])\K(?:["'][^:"'\s]*:[^"']+["']|(?!\d+:\d+\b)[^\s:"'=]*:[^\s"']+))",
        R"(\b(?:sshpass +-p ?|redis-cli\b.{0,100}? -a ?|(?:docker|podman) login\b.{0,100}? -p ?|(?:mysql\w*|mariadb) (?:.{0,100}? )??-p)\K\S+)",
        R"((?<=Bearer |bearer |Basic )[\w.~+/=-]{8,})",
        // Whoever knows a webhook's address can post to it.
        R"((?:hooks\.slack\.com/\w+/|/api/webhooks/|\.office\.com/webhook\w*/|api\.telegram\.org/bot)\K[^\s"']{8,})",
        R"(https?://[^\s/]{1,200}/(?:web)?hooks?/\K[^\s"']{8,})",
        R"(\b(?:gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w.-]{16,}|hf_[A-Za-z0-9]{30,}|sk-[\w-]{20,}|xox[a-z]-[\w-]{10,}))",
        R"(\b(?:(?:A[KSB]IA|ACCA|A3T\w)[A-Z0-9]{16}|AIza[\w-]{30,}|SK[0-9a-f]{32}|\d{5,16}:A[\w-]{34}|\w{14}\.atlasv1\.[\w=-]{60,}))",
        R"([\w~.]{3}\dQ~[\w~.-]{31,})",
        R"(\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)",
        "\\b(?:" + prefixes.join(u'|') + R"()(?=[\w.+/=-]{0,80}?[A-Z0-9][A-Za-z0-9]{11})[\w.+/=-]{20,})",
        R"(-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----[\s\S]*)",
    };
}

} // namespace

QString maskedText(const QString& text)
{
    static const QRegularExpression shapes(secretShapes().join(u'|'));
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
    static const QRegularExpression userFlag("^(-[fkLsSv]{0,5}[uU]|--(proxy-)?user)$");
    static const QRegularExpression takesPassword(R"((^|/)(sshpass|login|mysql\w*|mariadb|redis-cli)$)");
    // Not QStringList::indexOf, which compiles the expression anew on each call.
    const qsizetype client =
        std::ranges::find_if(arguments, [](const QString& each) { return each.contains(takesPassword); }) -
        arguments.begin();
    const QString passwordFlag = arguments.value(client).endsWith("redis-cli") ? "-a" : "-p";
    QStringList result;
    bool followsSecretFlag = false;
    for (const QString& argument : arguments) {
        const bool isFlag = argument.startsWith(u'-');
        const qsizetype equals = argument.indexOf(u'=');
        const bool isPasswordFlag = client < result.size() && argument.startsWith(passwordFlag);
        const bool isLogin =
            !result.isEmpty() && result.back().contains(userFlag) && maskedText("-u " + argument).contains(mask);
        if ((followsSecretFlag && !isFlag) || isLogin)
            result.append(mask.toString());
        else if (isPasswordFlag && argument.size() > 2)
            result.append(passwordFlag + mask.toString());
        else if (isFlag && equals > 0 && namesSecret(argument.first(equals)) && equals + 1 < argument.size())
            result.append(argument.first(equals + 1) + mask.toString()); // the value may hold spaces
        else if (isFlag && equals > 0)
            result.append(maskedText(argument.first(equals + 1) + maskedText(argument.sliced(equals + 1))));
        else
            result.append(maskedText(argument));
        followsSecretFlag = isFlag && equals < 0 && (namesSecret(argument) || (isPasswordFlag && argument.size() == 2));
    }
    return result;
}

} // namespace benchlens
