#include "cli/autotune_inputs.h"

#include "base/text.h"

namespace benchlens {

Options opFilterOptions()
{
    return {
        {"kind",
         Tr::tr("Only autotuned ops of this kind: matmul, conv, reduce, transpose, fusion, call, kernel or unknown."),
         "KIND"},
        {"backend", Tr::tr("Only autotuned ops with a candidate of this backend, such as triton or cublas."), "NAME"},
        {"failed", Tr::tr("Only autotuned ops with a failed candidate.")}};
}

OpFilter opFilterOf(const Invocation& call)
{
    if (call.has("kind"))
        call.choose("--kind", call.text("kind"),
                    {"matmul", "conv", "reduce", "transpose", "fusion", "call", "kernel", "unknown"});
    return {[pattern = call.filter()](const QString& text) { return pattern.isIn(text); }, call.text("kind"),
            call.text("backend").toLower(), call.has("failed")};
}

} // namespace benchlens
