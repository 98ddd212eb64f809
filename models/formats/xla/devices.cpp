#include "formats/xla/devices.h"

#include "results/units.h"

#include <QRegularExpression>

namespace benchlens {

DeviceFacts deviceFactsOf(const QString& device)
{
    struct Pattern {
        const char* key;
        QRegularExpression expression;
        double divisor = 0; ///< 0: the text stands as it is
        const char* unit = "";
    };
    static const std::vector<Pattern> patterns = {
        {"gpu.compute_capability", QRegularExpression(R"(^(?:sm_|cc_|\w+: )([^ ,]+))")},
        {"gpu.cores", QRegularExpression(R"((?|Cores: (\d+)|(\d+) cores))")},
        {"gpu.clock", QRegularExpression(R"(GPU clock: ([\d.]+) GHz)"), 1, " GHz"},
        {"gpu.clock", QRegularExpression(R"((\d+)KHz clock)"), 1e6, " GHz"},
        {"gpu.memory_clock", QRegularExpression(R"((\d+)KHz mem clock)"), 1e6, " GHz"},
        {"gpu.memory_bandwidth", QRegularExpression(R"(Memory bandwidth: ([\d.]+) GB/s)"), 1, " GB/s"},
        {"gpu.l2_cache", QRegularExpression(R"(L2 cache: ([\d.]+) MB)"), 1, " MiB"},
        {"gpu.l2_cache", QRegularExpression(R"((\d+)B L2\$)"), 0x1p20, " MiB"},
        {"gpu.memory", QRegularExpression(R"(with ([\d.]+G?B) RAM)")},
        {"version.dnn", QRegularExpression(R"(DNN version: ([^ ,]+))")},
    };
    DeviceFacts facts;
    for (const Pattern& pattern : patterns) {
        if (const QString text = pattern.expression.match(device).captured(1); !text.isEmpty())
            facts.insert(pattern.key,
                         pattern.divisor == 0 ? text : exactNumber(text.toDouble() / pattern.divisor) + pattern.unit);
    }
    if (facts.contains("gpu.compute_capability"))
        facts.insert("gpu.platform", device.startsWith("sm_")   ? "CUDA"
                                     : device.startsWith("cc_") ? "ROCM"
                                                                : device.section(u':', 0, 0));
    if (!device.isEmpty())
        facts.insert("gpu.models", deviceClassOf(facts, device));
    return facts;
}

QString deviceClassOf(const DeviceFacts& facts, const QString& fallback)
{
    if (!facts.contains("gpu.cores") || !facts.contains("gpu.platform"))
        return fallback;
    return facts["gpu.platform"] + u' ' + facts["gpu.compute_capability"] + ", " + facts["gpu.cores"] + " cores";
}

void recordDevices(Configuration& configuration, const std::vector<DeviceFacts>& devices)
{
    QMap<QString, QStringList> values;
    for (const DeviceFacts& facts : devices) {
        for (auto fact = facts.cbegin(); fact != facts.cend(); ++fact)
            values[fact.key()].append(*fact);
    }
    for (auto each = values.begin(); each != values.end(); ++each) {
        each->sort();
        each->removeDuplicates();
        if (each.key() == "gpu.models")
            configuration.setList(each.key(), *each);
        else
            configuration.set(each.key(), each->join(" and "));
    }
}

} // namespace benchlens
