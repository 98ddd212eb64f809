#include "items/column_help.h"

#include "base/text.h"

#include <QHash>

namespace benchlens {

QString helpForColumn(const QString& title)
{
    static const QHash<QString, QString> help = {
        {Tr::tr("p"), Tr::tr("The p-value, corrected for the number of rows tested. At 0.05 or less, the change is "
                             "unlikely to be noise.")},
        {Tr::tr("95% interval"),
         Tr::tr("The 95% confidence interval of the change. The shaded band is the threshold.")},
        {Tr::tr("Spread"), Tr::tr("The standard deviation of the samples, as a share of their mean.")},
        {Tr::tr("Usual"), Tr::tr("The benchmark's recent level on the main line.")},
        {Tr::tr("Limit"),
         Tr::tr("The threshold, widened by the noise in this benchmark's history. A run beyond it is suspect.")},
        {Tr::tr("Trend"), Tr::tr("The whole series. The dot marks the step.")},
        {Tr::tr("Worse"), Tr::tr("How many benchmarks got worse. 9 of 10 means that ten did, and nine still are.")},
        {Tr::tr("Change"), Tr::tr("The new value against the old one. An event shows its largest regression that still "
                                  "lasts, if it has one.")},
        {Tr::tr("Better"), Tr::tr("How many benchmarks got better.")},
        {Tr::tr("Share"), Tr::tr("The share of all winners' time, if each op runs once.")},
        {Tr::tr("Scratch"), Tr::tr("The temporary memory that the candidate needs.")},
        {Tr::tr("Importance"),
         Tr::tr("The share of the variance among the candidates that this parameter explains alone.")},
        {Tr::tr("Ops within 5%"), Tr::tr("For how many ops this configuration is within 5% of their best.")},
        {Tr::tr("Ops covered, cumulative"),
         Tr::tr("For how many ops this configuration, or one in a row above it, is within 5% of their best.")},
        {Tr::tr("Saved against the next backend"),
         Tr::tr("How much longer the best other backend took, summed over the ops that this one won.")},
        {Tr::tr("Parameter values (failed of tried)"),
         Tr::tr(
             "The values with which candidates failed most: how many failed, of all that were tried with that value.")},
        {Tr::tr("Outside"), Tr::tr("How many elements are outside the tolerance.")},
        {Tr::tr("Relative L2"), Tr::tr("The Euclidean norm of A − B, divided by that of B.")},
        {Tr::tr("Cosine"), Tr::tr("The cosine similarity of A and B.")},
        {Tr::tr("ULP"), Tr::tr("Units in the last place: how many representable numbers apart the two values are.")},
    };
    return help.value(title);
}

} // namespace benchlens
