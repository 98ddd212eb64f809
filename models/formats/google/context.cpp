#include "formats/google/context.h"

#include "base/limits.h"
#include "formats/run_facts.h"

#include <QDateTime>
#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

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
    for (const Field& field : context.children) {
        if (field.name == u"caches")
            addCaches(field, run.configuration);
        else if (field.name != u"date" && !(field.isScalar() && takeCommitFact(field.name, field.value, run.commit)))
            run.configuration.setAll(settingKey(field.name), field);
    }
}

Name plainSettingKey(std::string_view contextKey)
{
    if (std::ssize(contextKey) > keyLimit.most / 2 || contextKey == "caches" || contextKey == "date" ||
        contextKey == "executable")
        return {};
    thread_local QHash<Name, Name> known; // every file of a history has the same keys
    const Name key(contextKey);
    auto found = known.constFind(key);
    if (found == known.cend())
        found = known.insert(key, namesCommitFact(key.text()) ? Name() : Name(settingKey(key.text())));
    return *found;
}

} // namespace benchlens
