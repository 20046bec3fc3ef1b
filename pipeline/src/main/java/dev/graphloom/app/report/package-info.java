/** Shows a ledger as the summary and as {@code report.html}. */
@NullMarked
package dev.graphloom.app.report;

import org.jspecify.annotations.NullMarked;
