// The client's declarations as one file that imports nothing.
import {readFileSync} from 'node:fs';
import ts from 'typescript';

const SPELT_OUT = 'host/agent/client-types.ts';
const AS_WRITTEN = ['shared/request/failure.ts', 'host/agent/client.ts'];

function spellOut(file) {
  const {config} = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const program = ts.createProgram([file], ts.convertCompilerOptionsFromJson(config.compilerOptions, '.').options);
  const checker = program.getTypeChecker();
  const interfaces = new Map();

  const member = (symbol, indent) => {
    const about = ts.displayPartsToString(symbol.getDocumentationComment(checker));
    const key = JSON.stringify(symbol.name).replace(/^"(\w+)"$/, '$1');
    const line = `${key}${symbol.flags & ts.SymbolFlags.Optional ? '?' : ''}: ${print(checker.getTypeOfSymbol(symbol), indent)};`;
    return about ? [`/** ${about} */`, line] : [line];
  };
  const members = (type, indent) => {
    const inner = `${indent}  `;
    const lines = [
      ...checker.getPropertiesOfType(type).flatMap((symbol) => member(symbol, inner)),
      ...checker.getIndexInfosOfType(type).map((index) => `[key: string]: ${print(index.type, inner)};`),
    ];
    return `{\n${lines.map((line) => `${inner}${line}\n`).join('')}${indent}}`;
  };
  function print(type, indent = '') {
    if (type.isUnion()) {
      const parts = [...new Set(type.types.map((each) => print(each, indent)))].filter((part) => part !== 'undefined');
      return parts.join(' | ').replace('false | true', 'boolean');
    }
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
    if (checker.isArrayLikeType(type)) return `Array<${print(type.getNumberIndexType(), indent)}>`;
    if (type.getCallSignatures().length) return checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
    if (!type.isClassOrInterface()) return members(type, indent);

    const {name, declarations} = type.symbol;
    if (declarations[0].getSourceFile().isDeclarationFile) return name;
    if (!interfaces.has(type)) interfaces.set(type, '').set(type, `export interface ${name} ${members(type, '')}\n`);
    return name;
  }

  const aliases = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
    .map((symbol) => `export type ${symbol.name} = ${print(checker.getDeclaredTypeOfSymbol(symbol))};\n`);
  return [...interfaces.values(), ...aliases].join('');
}

function asWritten(file) {
  const {outputText} = ts.transpileDeclaration(readFileSync(file, 'utf8'), {fileName: file});
  return outputText.replace(/^(import .*|export \{.*\};|export declare const messageOf.*)\n/gm, '');
}

export const clientDeclarations = () => [spellOut(SPELT_OUT), ...AS_WRITTEN.map(asWritten), 'export {};\n'].join('');
