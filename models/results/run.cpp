#include "results/run.h"

#include "base/secrets.h"

#include <QRegularExpression>

namespace benchlens {

QString shortCommit(const QString& id)
{
    static const QRegularExpression hash("^(?=.*[a-fA-F]|.{40})[0-9a-fA-F]{12,}$");
    return id.contains(hash) ? id.first(7) : id;
}

QString branchName(const QString& recorded)
{
    QString name = recorded.trimmed();
    for (const QStringView prefix : {u"refs/", u"heads/", u"remotes/", u"origin/"}) {
        if (name.startsWith(prefix))
            name.remove(0, prefix.size());
    }
    const bool isNone = name == "HEAD" || name.startsWith(u'(') || name.compare("unknown", Qt::CaseInsensitive) == 0;
    if (name.contains(u':')) // no branch has one, but a remote's URL in its place does
        name = maskedText(name);
    return isNone ? QString() : name;
}

Run Run::asOutline(std::shared_ptr<const RunStore> whole) &&
{
    const size_t benchmarkCount = measurements.benchmarks().size();
    measurements = measurements.outline();
    unreadBenchmarks = static_cast<int>(benchmarkCount - measurements.benchmarks().size());
    store = std::move(whole);
    return std::move(*this);
}

} // namespace benchlens
