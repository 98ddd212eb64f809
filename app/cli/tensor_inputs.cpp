#include "cli/tensor_inputs.h"

#include "base/text.h"

namespace benchlens {

Inputs readTensors(const Invocation& call, const QStringList& paths, bool isCheck)
{
    Inputs inputs = readSides(call, paths, isCheck, Wanted::Tensors);
    inputs.runs.clear();
    for (const Side& side : inputs.sides) {
        if (side.runs.size() > 1)
            throw CommandError(
                Tr::tr("%1 holds %2 tensors; name one of its files").arg(side.name, asText(side.runs.size())));
        inputs.runs.push_back(side.runs.front());
    }
    return inputs;
}

QCommandLineOption sliceOption()
{
    return {"slice", Tr::tr("A plane of a tensor, with a number or a colon for each axis: 2,:,:"), "SLICE"};
}

std::optional<Slice> sliceOf(const Invocation& call, const Shape& shape)
{
    std::optional<Slice> slice = call.has("slice") ? Slice::parse(call.text("slice"), shape) : std::nullopt;
    if (call.has("slice") && !slice)
        call.refuse(Tr::tr("--slice takes an index or a colon for each axis of %1, and at most two colons, not '%2'")
                        .arg(shapeText(shape), call.text("slice")));
    return slice;
}

Options toleranceOptions()
{
    return {{"rtol", Tr::tr("Tensors' elements are close if |A - B| <= atol + rtol * |B|; 1e-5 unless set."), "X"},
            {"atol", Tr::tr("1e-8 unless set."), "X"}};
}

Tolerance toleranceOf(const Invocation& call)
{
    return {call.number("rtol", Tolerance().relative, 0, 1e300), call.number("atol", Tolerance().absolute, 0, 1e300)};
}

} // namespace benchlens
