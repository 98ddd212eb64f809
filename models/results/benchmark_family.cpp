#include "results/benchmark_family.h"

#include <algorithm>

namespace benchlens {

QStringList nameParts(const QString& benchmark, QChar separator)
{
    QStringList parts;
    int depth = 0;
    qsizetype start = 0;
    for (qsizetype i = 0; i < benchmark.size(); ++i) {
        const char16_t character = benchmark[i].unicode();
        if (character == u'<' || character == u'(' || character == u'[') {
            ++depth;
        } else if (character == u'>' || character == u')' || character == u']') {
            depth = std::max(0, depth - 1);
        } else if (character == separator && depth == 0 && i > start && i + 1 < benchmark.size()) {
            parts.append(benchmark.sliced(start, i - start));
            start = i + 1;
        }
    }
    parts.append(benchmark.sliced(start));
    return parts;
}

} // namespace benchlens
