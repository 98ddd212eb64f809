#include "results/run.h"

#include <QRegularExpression>

namespace benchlens {

QString shortCommit(const QString& id)
{
    static const QRegularExpression hash("^(?=.*[a-fA-F]|.{40})[0-9a-fA-F]{12,}$");
    return id.contains(hash) ? id.first(7) : id;
}

} // namespace benchlens
