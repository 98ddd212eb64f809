#include "analysis/machines/impact.h"

#include "analysis/metric_settings.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

/// Where results and logs go differs from run to run, and costs nothing.
QStringList withoutOutputFlags(QStringList flags)
{
    static const QRegularExpression output(
        R"(^--?[\w-]*(out|output|log|report)(put)?([_-](file|dir|path|format|prefix))?[= ])");
    flags.removeIf([](const QString& flag) { return flag.contains(output); });
    return flags;
}

} // namespace

bool mayAffectTimings(const QString& key)
{
    static const QRegularExpression incidental(
        R"(^cpu\.mhz$|^env\.TF_CPP_(MIN|MAX|VMOD)|^(env|run\.flags)\..*(?i:_dir|_file|log_?level|token|secret|password|api_key)$)");
    static const QRegularExpression weighty(
        R"(^(cpu|cache|cache_sharing|build|version|run\.flags)\.)"
        R"(|^gpu\.(?!uuids|bus_ids)|^device\.available$|^platform\.(architecture|bits|system)$|^run\.(arguments|mode|variant)$)"
        R"(|^env\.(TF_|XLA_|JAX_|OMP_|GOMP_|KMP_|MKL_|OPENBLAS_|ONEDNN_|DNNL_|CUDA_|CUDNN_|CUBLAS_|NCCL_|NVIDIA_TF32)"
        R"(|HIP_|ROCR_|MALLOC_|TCMALLOC_|GLIBC_TUNABLES$|LD_PRELOAD$|.*THREAD))"
        R"(|^context\..*(?i:compiler|flags|thread|build_?type|governor|gpu|cpu))");
    return key.contains(weighty) && !key.contains(incidental);
}

bool describesSetup(Name attribute)
{
    static const QRegularExpression words(
        "version|compiler|flags|build|backend|device|driver|cuda|cudnn|gpu|cpu|platform|runtime|python",
        QRegularExpression::CaseInsensitiveOption);
    return attribute.text().contains(words);
}

Impact impactOf(const ConfigurationField& field)
{
    std::vector<Setting> all;
    for (const SideSetting& value : field.values)
        all.insert(all.end(), value.variants.begin(), value.variants.end());
    const auto anyUnlikeFirst = [&](const auto& areUnlike) {
        return std::ranges::any_of(all, [&](const Setting& each) { return areUnlike(all.front(), each); });
    };

    const QString& key = field.key.text();
    bool matters = mayAffectTimings(key) || key.startsWith("extra.");
    if (key == "memory.total") { // equal machines report totals a little apart
        matters = anyUnlikeFirst([](const Setting& first, const Setting& second) {
            return differBeyond(first.value.toDouble(), second.value.toDouble(), 0.1);
        });
    } else if (key == "run.arguments") {
        matters = anyUnlikeFirst([](const Setting& first, const Setting& second) {
            return withoutOutputFlags(flagsOf(first, Secrets::Shown)) !=
                   withoutOutputFlags(flagsOf(second, Secrets::Shown));
        });
    }
    return matters ? Impact::High : Impact::Low;
}

bool holdsFlags(const Setting& setting)
{
    const QString& key = setting.key.text();
    if (setting.kind == Setting::Kind::List)
        return key.startsWith("build.") || key.startsWith("run.");
    return key.endsWith("flags", Qt::CaseInsensitive) && setting.display(Secrets::Masked) == setting.value;
}

QStringList flagsOf(const Setting& setting, Secrets secrets)
{
    const QStringList words = setting.kind == Setting::Kind::List ? setting.items(Secrets::Shown)
                                                                  : setting.value.split(u' ', Qt::SkipEmptyParts);
    const QStringList shown = secrets == Secrets::Shown ? words : maskedArguments(words);
    QStringList flags;
    for (qsizetype i = 0; i < words.size(); ++i) {
        const bool isValue =
            i > 0 && words[i - 1].startsWith(u'-') && !words[i - 1].contains(u'=') && !words[i].startsWith(u'-');
        if (isValue)
            flags.back() += u' ' + shown[i];
        else
            flags.append(shown[i]);
    }
    return flags;
}

} // namespace benchlens
