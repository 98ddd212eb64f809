#include "sources/library/location.h"

#include "base/paths.h"
#include "base/text.h"

#include <QFile>
#include <QFileInfo>
#include <QMutex>
#include <QUrl>
#include <QUrlQuery>

namespace benchlens {
namespace {

const QRegularExpression& passwordPattern()
{
    static const QRegularExpression pattern(
        R"(^[\w+]+://[^:/@]*\K:[^?]*(?=@)|[?&]\K((ssl)?password|[^&=]*%[^&=]*)=[^&]*)");
    return pattern;
}

struct AllowedServers {
    QMutex mutex;
    QHash<QString, QString> passwords;
};

AllowedServers& allowedServers()
{
    static auto& servers = *new AllowedServers; // never destroyed: workers may outlive statics
    return servers;
}

} // namespace

bool isLibrary(const QString& location)
{
    if (isServerUrl(location))
        return true;
    const QFileInfo info(location);
    QFile file(location);
    return (info.suffix() == librarySuffix && !info.isDir()) ||
           (info.isFile() && file.open(QIODevice::ReadOnly) && file.read(15) == "SQLite format 3");
}

bool holdsPassword(const QString& location)
{
    return isServerUrl(location) && location.contains(passwordPattern());
}

QString withoutPassword(const QString& location)
{
    return isServerUrl(location) ? QString(location).remove(passwordPattern()) : location;
}

QString libraryLabel(const QString& location)
{
    if (!isServerUrl(location))
        return QFileInfo(location).fileName();
    const QUrl url(withoutPassword(location));
    const QString database = url.fileName().isEmpty() ? "PostgreSQL" : url.fileName();
    return url.host().isEmpty() || url.host().contains(u'/') ? database : Tr::tr("%1 on %2").arg(database, url.host());
}

void allowServer(const QString& url, const QString& password)
{
    const QMutexLocker lock(&allowedServers().mutex);
    QString& known = allowedServers().passwords[url];
    known = password.isEmpty() ? known : password;
}

bool isAllowedServer(const QString& url)
{
    const QMutexLocker lock(&allowedServers().mutex);
    return allowedServers().passwords.contains(url);
}

QString givenPasswordFor(const QString& url)
{
    const QMutexLocker lock(&allowedServers().mutex);
    return allowedServers().passwords.value(url);
}

LibraryError passwordInUrl(const QString& url)
{
    return {url, Tr::tr("a password in the URL would be shown and saved; put it in PGPASSWORD or ~/.pgpass")};
}

QString connectionOptionsOf(const QString& url)
{
    if (holdsPassword(url))
        throw passwordInUrl(url);
    // Not by QUrl, which takes neither a list of hosts nor a socket's folder for a host.
    static const QRegularExpression parts(
        R"(^[\w+]+://(?:(?<user>[^@/?]*)@)?(?<hosts>[^/?]*)(?:/(?<dbname>[^?]*))?(?:\?(?<query>.*))?$)");
    static const QRegularExpression hostAndPort(R"(^\[?(.*?)\]?(?::(\d+))?$)");
    const QRegularExpressionMatch match = parts.match(url);
    QStringList hosts;
    QStringList ports;
    for (const QString& each : match.captured("hosts").split(u',')) {
        hosts.append(hostAndPort.match(each).captured(1));
        ports.append(hostAndPort.match(each).captured(2));
    }
    // A server that does not answer must not hang a gate. The URL's own options come later, and so count.
    QList<std::pair<QString, QString>> options = {
        {"connect_timeout", qEnvironmentVariable("PGCONNECT_TIMEOUT", "5")},
        {"keepalives_idle", "10"},
        {"keepalives_interval", "5"},
        {"keepalives_count", "3"},
        {"tcp_user_timeout", "30000"},
        {"fallback_application_name", "benchlens"},
        {"user", match.captured("user")},
        {"host", hosts.join(u',')},
        {"port", ports.join(QString()).isEmpty() ? QString() : ports.join(u',')},
        {"dbname", match.captured("dbname")}};
    for (const QString& pair : match.captured("query").split(u'&', Qt::SkipEmptyParts))
        options.append({pair.section(u'=', 0, 0), pair.section(u'=', 1)});
    QStringList texts;
    for (const auto& [key, encoded] : std::as_const(options)) {
        static const QRegularExpression word(R"(\A[a-z_]+\z)");
        QString value = QUrl::fromPercentEncoding(encoded.toUtf8());
        if (!key.contains(word) || value.contains(u';')) // at which Qt splits them
            throw LibraryError(url, Tr::tr("the URL's option '%1' cannot be used").arg(key));
        if (!value.isEmpty())
            texts.append(key + "='" + value.replace(u'\\', "\\\\").replace(u'\'', "\\'") + u'\'');
    }
    return texts.join(u' ');
}

} // namespace benchlens
