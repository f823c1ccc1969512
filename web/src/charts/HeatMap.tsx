import "./charts.css";
import { Table } from "../ui";

interface Props {
  label: string;
  /** What the rows and the columns are, in the corner. */
  axis: string;
  rows: readonly string[];
  columns: readonly string[];
  /** By row, then by column; `null` leaves a cell empty. */
  values: readonly (readonly (number | null)[])[];
  spell: (value: number) => string;
  /** The value that gets no colour, and how far from it the colour is full. By default, those of a win rate. */
  middle?: number;
  reach?: number;
  /** More about a cell, such as its interval. */
  describe?: (row: number, column: number) => string;
  onPick?: (row: number, column: number) => void;
}

/** A table, so every cell can be read and reached. Above the middle is the first side's colour. */
export function HeatMap(props: Props) {
  const { label, axis, rows, columns, values, spell, middle = 0.5, reach = 0.5, describe, onPick } = props;
  const cell = (row: number, column: number) => {
    const value = values[row]?.[column];
    if (value == null) return <td />;
    const heat = Math.round(Math.min(Math.abs(value - middle) / reach, 1) * 48);
    const background = `color-mix(in srgb, var(--side-${value < middle ? 1 : 0}) ${heat}%, var(--surface))`;
    const name = `${spell(value)}: ${rows[row]}, ${columns[column]}`;
    return (
      <td style={{ background }} title={describe?.(row, column)}>
        {onPick ? (
          <button type="button" aria-label={name} onClick={() => onPick(row, column)}>
            {spell(value)}
          </button>
        ) : (
          spell(value)
        )}
      </td>
    );
  };
  return (
    <div class="heat-map">
      <Table label={label}>
        <thead>
          <tr>
            <th scope="col">{axis}</th>
            {columns.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((name, row) => (
            <tr>
              <th scope="row">{name}</th>
              {columns.map((_, column) => cell(row, column))}
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
