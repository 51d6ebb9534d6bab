(* Reads a claim from standard input, and prints what the extracted function says. README.md gives the format. *)

let natural () =
  Scanf.scanf " %[0-9]" (fun digits -> if digits = "" then failwith "expected a natural number" else Z.of_string digits)

(* A count, and then so many items. *)
let counted item =
  let rec read left items = if left = 0 then List.rev items else read (left - 1) (item () :: items) in
  read (Z.to_int (natural ())) []

let pair first second () = let a = first () in (a, second ())

let verdict () =
  let n = natural () in
  let point () = let x = natural () in if Z.lt x n then x else failwith "a point is out of range" in
  let set () = let s = counted point in if Extracted.rising s then s else failwith "a set is not in rising order" in
  let rec hint () =
    let maps = counted (fun () -> counted (pair point point)) in
    let last_first = List.rev (counted (pair point hint)) in
    Extracted.(Hint (maps, List.fold_left (fun later (x, h) -> Branch (x, h, later)) Done last_first)) in
  let sets = counted set in
  let witness = counted point in
  let upper = natural () in
  let hint = hint () in
  if not (Scanf.scanf " " (); Scanf.Scanning.(end_of_input stdin)) then failwith "input goes on after the hint";
  Extracted.accepts sets witness upper hint

let () =
  (* Most lists die young, if the minor heap is large enough to let them. *)
  Gc.set { (Gc.get ()) with minor_heap_size = 1 lsl 20; space_overhead = 200 };
  match verdict () with
  | true -> print_endline "accepted"
  | false -> print_endline "rejected"; exit 1
  | exception Failure reason -> prerr_endline ("vcsearch-verified: " ^ reason); exit 2
  | exception other -> prerr_endline ("vcsearch-verified: " ^ Printexc.to_string other); exit 2
